// The data that an exported page carries, as a source of steps. page/data.py writes it.

import { type CardText, cardsByName, type Drawing, type Line, type Tile } from "../board";
import type { Analysis, Breach, Deal, Series, Source } from "../replay/source";

/** Some steps in a row. A part names the parts inside it by their places in `parts`. */
interface Chunk {
  first: number;
  parts: unknown[];
  /** Two parts for each step: its drawing, and what each seat is waited for. */
  steps: number[];
}

interface DealSnapshot extends Omit<Deal, "terms"> {
  since: number;
  stage: string;
  terms: number[];
  verdicts: string[];
}

export interface PageData {
  start: number;
  chunks: Chunk[];
  cards: Partial<CardText>[];
  lines: [text: string, weight: number, mark: string][];
  /** For each step, its places in `lines`. */
  told: number[][];
  rounds: number[];
  scores: Series;
  deals: DealSnapshot[];
  breaches: Breach[];
  analysis?: Analysis;
}

// The data leaves out each field that has its default.
const TILE = {
  name: "",
  note: "",
  state: 0,
  card: "",
  icon: "",
  tag: "",
  figures: [],
  attached: [],
  pieces: [],
};
const SEAT = { player: "", score: 0, leads: false, won: false, out: false };
const CARD = { name: "", text: "", summary: "", kind: "", family: "", cost: [], figures: [] };
const SHOWN_DEALS = 30;

// biome-ignore lint/suspicious/noExplicitAny: the JSON's shape is that of drawing.proto
type Json = any;

function drawingAt({ first, parts, steps }: Chunk, step: number): Drawing {
  const part = (number: number | undefined): Json => parts[number ?? -1];
  const whole = (fields: Json): Tile => ({
    ...TILE,
    ...fields,
    attached: (fields.attached ?? []).map(whole),
  });
  const tile = (fields: Json) => whole({ ...fields, figures: fields.figures.map(part) });
  const each = (numbers: number[] | undefined, make: (fields: Json) => Json) =>
    (numbers ?? []).map(part).map(make);
  const row = ([bare, tiles]: Json) => ({
    title: "",
    remark: "",
    ...part(bare),
    tiles: each(tiles, tile),
  });
  const panel = ([bare, figures, rows]: Json) => ({
    title: "",
    note: "",
    ...part(bare),
    figures: figures.map(part),
    rows: each(rows, row),
  });
  const side = (fields: Json) => ({
    title: "",
    seats: [],
    figures: [],
    ...fields,
    tiles: each(fields.tiles, tile),
  });
  const front = (fields: Json) => ({
    title: "",
    place: "",
    active: false,
    ...fields,
    sides: each(fields.sides, side),
  });
  const [table, seats, panels, battles] = part(steps[2 * (step - first)]);
  const waiting = part(steps[2 * (step - first) + 1]);
  return {
    outcome: "",
    ...part(table),
    seats: seats.map((seat: number, at: number) => ({
      ...SEAT,
      ...part(seat),
      waiting: waiting[at],
    })),
    panels: each(panels, panel),
    battles: each(battles, (fields) => ({
      title: "",
      ...fields,
      fronts: each(fields.fronts, front),
    })),
  };
}

/** The deals that the step changed, then the open ones, then those that have ended. */
function dealsAt(data: PageData, step: number): Deal[] {
  const latest = new Map(
    data.deals.filter(({ since }) => since <= step).map((each) => [each.deal, each]),
  );
  const order = ({ since, stage }: DealSnapshot) =>
    [since === step, stage === "open" || stage === "offered", stage === "ended"].indexOf(true);
  return [...latest.values()]
    .filter((deal) => order(deal) >= 0)
    .sort((a, b) => order(a) - order(b) || b.since - a.since)
    .slice(0, SHOWN_DEALS)
    .map((deal) => ({
      ...deal,
      terms: deal.terms.map((line, at) => ({
        text: data.lines[line]?.[0] ?? "",
        verdict: deal.verdicts[at] ?? "",
      })),
    }));
}

export function pageSource(data: PageData): Source {
  const lines = data.lines.map(([text, weight, mark]): Line => ({ text, weight, mark }));
  const told = data.told.map((numbers) => numbers.flatMap((number) => lines[number] ?? []));
  return {
    last: told.length - 1,
    cards: cardsByName(data.cards.map((card) => ({ ...CARD, ...card }))),
    rounds: data.rounds,
    breaches: data.breaches,
    lines: (step) => told[step] ?? [],
    frame: (step) => ({
      drawing: drawingAt(data.chunks.findLast(({ first }) => first <= step) as Chunk, step),
      deals: dealsAt(data, step),
    }),
    scores: () => data.scores,
    analysis: () => data.analysis,
  };
}
