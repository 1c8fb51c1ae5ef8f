// The audit: who promised what, who broke it, and the steps that show it.

import type { Audit_Entry, Audit_Evidence, Audit_Term } from "../../gen/kifu/v1/audit_pb";
import { wholeAudit } from "../client/paging";
import { Problem } from "../ui/forms";
import { useFetched, useSettled } from "../ui/hooks";
import { replayHref, type Scene, Told } from "./context";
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
            <Told scene={scene} text={entry.text} /> <small>{entry.backing}</small>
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
      {audit.deals.map(({ id, terms, timeline }) => (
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
          {entries(audit.tableEvents)}
        </details>
      )}
      <div class="aside stack">
        {[audit.outcome, ...audit.credits, ...audit.notes, audit.proof].map(told)}
      </div>
    </div>
  );
}

function evidenceLines({ step, shownStep, what, instead, received, hypothetical }: Audit_Evidence) {
  return [
    `At step ${step}${shownStep === step ? "" : `, shown at step ${shownStep}`}: ${what}`,
    instead,
    received.length > 0 && `Already received: ${received.join("; ")}`,
    hypothetical && `With ${hypothetical.move}: ${hypothetical.would.join(" ")}`,
  ].filter((line): line is string => Boolean(line));
}

function Term({ scene, term }: { scene: Scene; term: Audit_Term }) {
  const lines = term.evidence ? evidenceLines(term.evidence) : [term.reason];
  return (
    <li>
      <Told scene={scene} text={term.text} /> <VerdictTag verdict={term.verdict} />
      {[...lines, term.ruling?.text ?? ""].map((line) => (
        <p key={line} class="aside">
          <Told scene={scene} text={line} />
        </p>
      ))}
    </li>
  );
}
