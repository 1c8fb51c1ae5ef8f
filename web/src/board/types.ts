// The board's inputs: the API's messages, and what its host tells it.

import type * as pb from "../gen/kifu/v1/drawing_pb";

/** A message's fields alone, so that plain data will do as well. */
type Plain<T> = T extends readonly (infer Item)[]
  ? readonly Plain<Item>[]
  : T extends object
    ? { readonly [Key in keyof T as Exclude<Key, "$typeName" | "$unknown">]: Plain<T[Key]> }
    : T;

export type Drawing = Plain<pb.Drawing>;
export type Seat = Plain<pb.Drawing_Seat>;
export type Panel = Plain<pb.Drawing_Panel>;
export type Row = Plain<pb.Drawing_Row>;
export type Tile = Plain<pb.Drawing_Tile>;
export type Piece = Plain<pb.Drawing_Piece>;
export type MapLayout = Plain<pb.Drawing_MapLayout>;
export type Battle = Plain<pb.Drawing_Battle>;
export type Front = Plain<pb.Drawing_Battle_Front>;
export type Side = Plain<pb.Drawing_Battle_Side>;
export type Figure = Plain<pb.Figure>;
export type CardText = Plain<pb.CardText>;

export { Drawing_Form as Form, Drawing_State as State } from "../gen/kifu/v1/drawing_pb";

/** Card texts by name. */
export type Cards = ReadonlyMap<string, CardText>;

/** A sentence of the story, with its `Emphasis`. */
export interface Line {
  readonly text: string;
  readonly weight: number;
  readonly mark: string;
}

export interface BoardProps {
  drawing: Drawing;
  /** What was shown before. What differs from it moves and is marked. */
  previous?: Drawing | undefined;
  cards: Cards;
  /** The story since `previous`. A betrayal or a battle's outcome in it is announced. */
  lines?: readonly Line[] | undefined;
  /** The ids that glow, and that `onTouch` reports. Touching any other card shows its text. */
  touchable?: ReadonlySet<string> | undefined;
  picked?: ReadonlySet<string> | undefined;
  onTouch?: ((id: string) => void) | undefined;
}

export const cardsByName = (texts: readonly CardText[]): Cards =>
  new Map(texts.map((text) => [text.name, text]));

/** An update's story. It has marks and weights if the stream asked for a `drawing`. */
export const linesOf = (update: {
  story: readonly string[];
  emphasis: readonly { weight: number; mark: string }[];
}): Line[] =>
  update.story.map((text, at) => ({
    text,
    weight: update.emphasis[at]?.weight ?? 1,
    mark: update.emphasis[at]?.mark ?? "",
  }));

export const seatId = (seat: number) => `seat:${seat}`;
