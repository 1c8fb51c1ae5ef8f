// Looking for players who favour each other, and searching a league's talk and deals.

import { useState } from "preact/hooks";
import type { Investigation as Findings } from "../../gen/kifu/v1/investigation_pb";
import { asOptions, Button, Form, SelectField, TextField, type Values } from "../ui/forms";
import { Grid } from "../ui/page";
import { counted } from "../ui/text";
import type { LeagueScene } from "./context";
import { arbitrate } from "./rounds";

const CLOSEST_PAIRS = 5;

export function Investigation({ scene }: { scene: LeagueScene }) {
  const { league, api } = scene;
  const [findings, setFindings] = useState<Findings>();
  const search = async (value: Values) => {
    const filters = { words: value("words"), player: value("player"), verdict: value("verdict") };
    setFindings((await api.investigate({ league: league.id, ...filters })).investigation);
  };
  const names = asOptions(league.members.map(({ name }) => name));
  const verdicts = asOptions(["kept", "broken", "excused"]);
  return (
    <>
      <div class="card">
        <Form submit="Investigate" onSubmit={search}>
          <div class="pairs">
            <TextField label="Words in talk or deals" name="words" optional />
            <SelectField label="Player" name="player" options={[["", "Anyone"], ...names]} />
            <SelectField label="Verdict" name="verdict" options={[["", "Any"], ...verdicts]} />
          </div>
        </Form>
      </div>
      {findings && <Report scene={scene} findings={findings} />}
    </>
  );
}

function Report({ scene, findings }: { scene: LeagueScene; findings: Findings }) {
  const { games, skipped, threshold, pairs, matches, matchCount } = findings;
  const flagged = pairs.filter((pair) => pair.flagged);
  const steps = (list: { gameId: string; step: number; text: string }[]) =>
    list.map(({ gameId, step, text }, at) => (
      <div key={at} class="row nowrap spread">
        <p>{text}</p>
        <Button kind="small" onClick={() => arbitrate(scene, gameId, step)}>
          Step {step}
        </Button>
      </div>
    ));
  return (
    <section class="stack" aria-label="Findings">
      {skipped.map((line) => (
        <p key={line} class="warning">
          {line}
        </p>
      ))}
      <h2>
        {counted(flagged.length, "pair")} flagged in {counted(games, "finished game")}
      </h2>
      <p class="aside">A flag is a lead, and not proof. It takes a z of {threshold.toFixed(1)}.</p>
      {pairs.length > 0 && (
        <Grid
          label="Pairs"
          head={["Who favours whom", "By", "z", "Chances", "Taken", "Expected"]}
          rows={pairs.slice(0, flagged.length + CLOSEST_PAIRS).map((pair) => [
            <span key="pair">
              <bdi>{pair.players[0]}</bdi> → <bdi>{pair.players[1]}</bdi>{" "}
              {pair.flagged && <span class="badge">flagged</span>}
            </span>,
            ...[pair.kind, pair.z.toFixed(1), pair.chances],
            ...[pair.taken.toFixed(1), pair.expected.toFixed(1)],
          ])}
        />
      )}
      {flagged.map(({ players, evidence }) => (
        <div key={players.join()} class="card stack">
          <h3>{players.join(" → ")}</h3>
          {steps(evidence)}
        </div>
      ))}
      {matchCount > 0 && (
        <div class="card stack">
          <h3>
            Found: {matches.length} of {matchCount}
          </h3>
          {steps(matches)}
        </div>
      )}
    </section>
  );
}
