// Which steps matter, and how to get from one to the next.

import type { Line, Seat } from "../board";
import type { Source } from "./source";

export interface Filter {
  topic: Topic;
  /** Only sentences that name this seat. */
  seat: Seat["name"];
}

const ABOUT_DEALS = /\b(deal|offer|dispute)s? \d/i;

export const TOPICS = {
  "All events": (line: Line) => line.weight > 0,
  "Every step": () => true,
  Headlines: (line: Line) => line.weight > 1,
  Battles: (line: Line) => line.mark === "battle" || line.mark === "outcome",
  "Deals and talk": (line: Line) =>
    line.mark === "deal" ||
    line.mark === "betrayal" ||
    ABOUT_DEALS.test(line.text) ||
    line.text.includes(': "'),
  Betrayals: (line: Line) => line.mark === "betrayal",
};
export type Topic = keyof typeof TOPICS;

export const passes = ({ topic, seat }: Filter, line: Line) =>
  TOPICS[topic](line) && (!seat || line.text.split(/[^\p{L}\d]+/u).includes(seat));

/** The nearest step after, or before, another that has a wanted line. */
export function nextWith(
  source: Source,
  from: number,
  way: 1 | -1,
  isWanted: (line: Line) => boolean,
) {
  for (let step = from + way; step >= 0 && step <= source.last; step += way) {
    if (source.lines(step).some(isWanted)) return step;
  }
  return undefined;
}

export function nextMarked(source: Source, from: number, way: 1 | -1, mark: string) {
  if (mark !== "round") return nextWith(source, from, way, (line) => line.mark === mark);
  return way > 0
    ? source.rounds.find((step) => step > from)
    : source.rounds.findLast((step) => step < from);
}

export const stepsMarked = (source: Source, mark: string) =>
  Array.from({ length: source.last + 1 }, (_, step) => step).filter((step) =>
    source.lines(step).some((line) => line.mark === mark),
  );

/** A step's lines, without its details if it has more to say. */
export function gist(lines: readonly Line[]): readonly Line[] {
  const events = lines.filter((line) => line.weight > 0);
  return events.length ? events : lines;
}
