// A source of steps that asks a server for past views.

import type { Client } from "@connectrpc/connect";
import { cardsByName, type Line, linesOf } from "../board";
import { type DealSummary, Verdict } from "../gen/kifu/v1/deals_pb";
import type { KifuService } from "../gen/kifu/v1/service_pb";
import type { Analysis, Deal, Frame, Series, Source } from "./source";

type Api = Client<typeof KifuService>;

const KEPT_FRAMES = 200;
const SCORE_SAMPLES = 24;

/** A game's steps so far, from a client whose calls carry the caller's token.
 *
 * The board is as `viewer` saw it. The story is always the caller's own.
 */
export async function apiSource(client: Api, gameId: string, viewer?: number): Promise<Source> {
  const [told, { cards }, { audit }] = await Promise.all([
    storyOf(client, gameId),
    client.getRules({ gameId }),
    client.getAudit({ gameId, verdict: "broken" }),
  ]);
  const last = told.length - 1;
  const frames = new Map<number, Frame>();
  let analysis: Promise<Analysis | undefined> | undefined;

  async function fetchFrame(step: number): Promise<Frame> {
    const { view } = await client.getView({ gameId, step, viewer, drawing: true });
    if (!view?.drawing) throw new Error("The server sent no drawing.");
    const { offers = [], deals = [] } = view.dealings ?? {};
    const frame = {
      drawing: view.drawing,
      deals: [
        ...offers.map((each) => dealOf(each, "offered")),
        ...deals.map((each) => dealOf(each, "open")),
      ],
    };
    for (const oldest of [...frames.keys()].slice(0, -KEPT_FRAMES)) frames.delete(oldest);
    frames.set(step, frame);
    return frame;
  }

  async function sampleScores(): Promise<Series> {
    const series: [number, number[]][] = [];
    const steps = Array.from({ length: SCORE_SAMPLES + 1 }, (_, at) =>
      Math.round((last * at) / SCORE_SAMPLES),
    );
    for (const step of new Set(steps)) {
      const { view } = await client.getView({ gameId, step, viewer: -1 });
      series.push([step, view?.scores ?? []]);
    }
    return series;
  }

  return {
    last,
    cards: cardsByName(cards),
    rounds: told.flatMap((lines, step) =>
      lines.some((line) => line.mark === "round") ? [step] : [],
    ),
    breaches: (audit?.deals ?? []).flatMap(({ id, terms }) =>
      terms.flatMap(({ evidence }) =>
        evidence ? [{ deal: id, step: evidence.step, shown: evidence.shownStep }] : [],
      ),
    ),
    lines: (step) => told[step] ?? [],
    frame: (step) => frames.get(step) ?? fetchFrame(step),
    scores: sampleScores,
    analysis: () => (analysis ??= analysisOf(client, gameId)),
  };
}

/** Nothing for a game that is not over, or while the server is too busy. */
async function analysisOf(client: Api, gameId: string): Promise<Analysis | undefined> {
  const found = (await client.analyze({ gameId }).catch(() => undefined))?.analysis;
  if (!found) return undefined;
  const notes: Analysis["notes"][number][] = [
    ...found.turningPoints.map(({ step, text }) => ({
      step,
      text,
      kind: "turning point" as const,
    })),
    ...found.mistakes.map(({ step, text }) => ({ step, text, kind: "mistake" as const })),
    ...found.betrayals.map(({ step, text }) => ({ step, text, kind: "betrayal" as const })),
  ];
  return {
    chances: found.chances.map(({ step, bySeat }) => [step, bySeat]),
    notes: notes.sort((one, other) => one.step - other.step),
    caveat: [...found.skipped, found.caveat].join(" "),
  };
}

async function storyOf(client: Api, gameId: string): Promise<Line[][]> {
  const told: Line[][] = [];
  const stop = new AbortController();
  try {
    for await (const { updates, caughtUp } of client.watch(
      { gameId, drawing: true },
      { signal: stop.signal },
    )) {
      for (const update of updates) told[update.step] = linesOf(update);
      if (caughtUp) break;
    }
  } finally {
    stop.abort();
  }
  return told;
}

const dealOf = (summary: DealSummary, state: string): Deal => ({
  deal: summary.deal,
  parties: summary.parties,
  state,
  secured: summary.securedBy !== undefined,
  terms: summary.terms.map(({ text, verdict }) => ({
    text,
    verdict: state === "open" ? (Verdict[verdict] ?? "").toLowerCase() : "",
  })),
});
