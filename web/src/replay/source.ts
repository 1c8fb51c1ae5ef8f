// What a replay needs of a game, wherever its steps come from.

import type { Cards, Drawing, Line } from "../board";

/** An offer or a deal as it stands. Its number is that of the step that offered it. */
export interface Deal {
  deal: number;
  parties: readonly number[];
  /** Such as "offered", "open", "kept" or "broken". */
  state: string;
  secured: boolean;
  /** An offer's terms have no verdicts. */
  terms: readonly { text: string; verdict: string }[];
}

/** The table after one step. */
export interface Frame {
  drawing: Drawing;
  deals: readonly Deal[];
}

/** A broken promise: the step of the move, and the one that showed it. */
export interface Breach {
  deal: number;
  step: number;
  shown: number;
}

/** A value for each seat, from each of some steps on. */
export type Series = readonly (readonly [step: number, values: readonly number[]])[];

export interface Analysis {
  /** From 0 to 1. */
  chances: Series;
  notes: readonly { step: number; kind: "turning point" | "mistake" | "betrayal"; text: string }[];
  /** How far to trust it. */
  caveat: string;
}

export interface Source {
  readonly last: number;
  readonly cards: Cards;
  /** The steps that begin a round. */
  readonly rounds: readonly number[];
  readonly breaches: readonly Breach[];
  lines(step: number): readonly Line[];
  frame(step: number): Frame | Promise<Frame>;
  scores(): Series | Promise<Series>;
  analysis(): Analysis | undefined | Promise<Analysis | undefined>;
}
