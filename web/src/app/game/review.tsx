// A game's past: the replay, through any eyes that the viewer may use, with the audit beside it.

import { useEffect, useState } from "preact/hooks";
import { apiSource, Replay } from "../../replay";
import { Button, optionsOf, Problem } from "../ui/forms";
import { useFetched, useSettled } from "../ui/hooks";
import { go, TopBar, useTitle } from "../ui/page";
import { openUnseal } from "./arbiter";
import { AuditPane } from "./audit";
import { otherSeats, replayHref, type Scene } from "./context";

const EVERYTHING = -2;
const PUBLIC = -1;

const isWide = () => matchMedia("(min-width: 900px)").matches;

export function Review({ scene, step: linked }: { scene: Scene; step: number }) {
  const { game, seat } = scene;
  const { gameId } = game;
  const [step, setStep] = useState(linked);
  const [eyes, setEyes] = useState("");
  const [showsAudit, setShowsAudit] = useState(isWide);
  const {
    value: source,
    error,
    reload,
  } = useFetched(() => apiSource(game.api, gameId, eyes ? Number(eyes) : undefined), [eyes]);
  const href = (to: number) => replayHref(gameId, to);
  const resting = useSettled(step, 300); // browsers limit how often the address may change
  useTitle("Replay");
  // Later steps of a game in play are fetched once the replay has come to its end.
  const isBehind = source !== undefined && source.last < scene.view.step && step >= source.last;
  useEffect(() => void (isBehind && reload()), [isBehind]);
  useEffect(() => history.replaceState(null, "", href(resting)), [resting]);
  useEffect(() => {
    const arrive = () => {
      setStep(Number(location.hash.split("/").at(-1)) || 0);
      if (!isWide()) setShowsAudit(false);
    };
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);

  const others = [
    ...otherSeats(scene),
    [PUBLIC, "A spectator"],
    [EVERYTHING, "Everything"],
  ] as const;
  return (
    <div class="review" data-audit={showsAudit}>
      <TopBar>
        <a class="button small" href={`#/game/${gameId}`}>
          Table
        </a>
        <h1 class="visually-hidden">Replay</h1>
        <select aria-label="Whose eyes" onChange={(event) => setEyes(event.currentTarget.value)}>
          {optionsOf([["", "Your own eyes"], ...others])}
        </select>
        {seat?.isArbiter && (
          <Button kind="small" onClick={() => openUnseal(seat, reload)}>
            Unseal
          </Button>
        )}
        <button
          type="button"
          class="button small audit-switch"
          aria-pressed={showsAudit}
          onClick={() => setShowsAudit(!showsAudit)}
        >
          Audit
        </button>
      </TopBar>
      <main>
        <div class="review-board">
          <Problem text={error} />
          {source && (
            <Replay
              source={source}
              step={step}
              href={href}
              onStep={(to, jump) => (jump ? go(href(to)) : setStep(to))}
            />
          )}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
        <section class="review-audit" aria-label="Audit" tabIndex={0}>
          <h2>Audit</h2>
          <AuditPane scene={scene} />
        </section>
      </main>
    </div>
  );
}
