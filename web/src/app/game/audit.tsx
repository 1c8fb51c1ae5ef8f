// The audit: who promised what, who broke it, and the steps that show it.

import type {
  Audit_Entry,
  Audit_Evidence,
  Audit_Tenure,
  Audit_Term,
} from "../../gen/kifu/v1/audit_pb";
import { wholeAudit } from "../client/paging";
import { Problem } from "../ui/forms";
import { useFetched, useSettled } from "../ui/hooks";
import { capital, counted, listed } from "../ui/text";
import { replayHref, type Scene, seatName, Told } from "./context";
import { VerdictTag } from "./deals";

export function AuditPane({ scene }: { scene: Scene }) {
  const { api, gameId } = scene.game;
  const step = useSettled(scene.view.step, 1000);
  const { value: audit, error } = useFetched(() => wholeAudit(api, { gameId }), [step]);
  const told = (text: string) => (
    <p key={text}>
      <Told scene={scene} text={text} />
    </p>
  );
  const entries = (list: (Audit_Entry | undefined)[]) =>
    list.map(
      (entry, at) =>
        entry && (
          <p key={at} class="entry">
            <a href={replayHref(gameId, entry.step)}>Step {entry.step}</a>{" "}
            <Told scene={scene} text={entry.text} /> <small>{basisOf(scene, entry)}</small>
          </p>
        ),
    );
  if (!audit) return error ? <Problem text={error} /> : <p class="pane-body aside">Auditing…</p>;
  return (
    <div class="pane-body stack audit">
      {!audit.verified && <Problem text={audit.proof} />}
      <div class="answer stack">{audit.answer.map(told)}</div>
      {audit.disputes.map(({ id, raised, rulings }) => (
        <article key={id} class="deal disputed stack">
          <h3>Dispute {id}</h3>
          {entries([raised, ...rulings])}
        </article>
      ))}
      {entries(audit.rulings)}
      {audit.deals.map(({ id, terms, timeline, talkLeftOut }) => (
        <article key={id} class="deal stack">
          <h3>
            <Told scene={scene} text={`Deal ${id}`} />
          </h3>
          <ol class="terms">
            {terms.map((term) => (
              <Term key={term.number} scene={scene} term={term} />
            ))}
          </ol>
          <details>
            <summary>Step by step</summary>
            {entries(timeline)}
            {talkLeftOut > 0 && (
              <p class="aside">This leaves out {counted(talkLeftOut, "message")}: see the story.</p>
            )}
          </details>
        </article>
      ))}
      {audit.agreements.length > 0 && (
        <details>
          <summary>Settled by agreement, and not checked</summary>
          {entries(audit.agreements)}
        </details>
      )}
      {audit.tableEvents.length > 0 && (
        <details>
          <summary>Players, votes and sanctions</summary>
          {audit.tenures.map((held) => told(tenureLine(scene, held)))}
          {entries(audit.tableEvents)}
        </details>
      )}
      <div class="aside stack">
        {[audit.outcome, ...audit.credits, ...audit.notes, audit.proof].map(told)}
      </div>
    </div>
  );
}

/** What an entry rests on. It says "signed" only of what the actor's own key signed. */
function basisOf(scene: Scene, { basis, by, seat }: Audit_Entry): string {
  const words: Record<string, string> = {
    signed: `signed by ${seat < 0 ? `the ${by}` : seatName(scene, seat)}`,
    vouched: `vouched (${by === "seat" ? "guest" : by})`,
    hidden: "signature hidden",
    rules: "by the rules",
    server: "the server's word",
  };
  return words[basis] ?? "UNPROVEN";
}

function evidenceLines(evidence: Audit_Evidence) {
  const { step, shownStep, what, received, hypothetical, sighting } = evidence;
  return [
    `At step ${step}${shownStep === step ? "" : `, shown at step ${shownStep}`}: ${what}`,
    evidence.mutual && "The other side broke the deal too, before either could know.",
    `${evidence.byClock ? "A" : "No"} deadline made the move.`,
    evidence.betrayalCard && "A betrayal card was played.",
    sighting?.asked && `It was asked: ${sighting.asked}`,
    evidence.instead,
    received.length > 0 && `Already received: ${received.join("; ")}`,
    hypothetical &&
      `With ${hypothetical.move}, and all other choices held fixed: ${hypothetical.would.join(" ")}`,
    hypothetical && `In fact: ${hypothetical.did.join(" ")}`,
  ];
}

function Term({ scene, term }: { scene: Scene; term: Audit_Term }) {
  const { ruling, reason, evidence } = term;
  const lines = [
    ruling && `At step ${ruling.step}: ${ruling.text} It was computed as ${term.computed}.`,
    ...(evidence ? evidenceLines(evidence) : [reason && `${capital(reason)} (${term.clause}).`]),
    `See ${listed(term.steps.map((step) => `step ${step}`))}.`,
  ];
  return (
    <li>
      <Told scene={scene} text={term.text} /> <VerdictTag verdict={term.verdict} />
      {lines.map(
        (line) =>
          line && (
            <p key={line} class="aside">
              <Told scene={scene} text={line} />
            </p>
          ),
      )}
    </li>
  );
}

function tenureLine(scene: Scene, held: Audit_Tenure): string {
  const steps = `from step ${held.firstStep} to step ${held.lastStep}`;
  const moves = `${held.ownMoves} own moves, ${held.botMoves} by a bot and ${held.clockMoves} by the clock`;
  return `${JSON.stringify(held.player)} held ${seatName(scene, held.seat)} ${steps}: ${moves}.`;
}
