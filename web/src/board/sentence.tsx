// A sentence of the story, with its seats in colour, and its cards and steps as links.

import type { ComponentChild } from "preact";
import { openCard } from "./card";
import { seatClass } from "./crest";
import type { Cards, Seat } from "./types";

interface Props {
  text: string;
  seats: readonly Seat[];
  cards?: Cards | undefined;
  /** Makes a link of "step 12", "deal 12" or "dispute 12". Each has the number of its step. */
  link?: ((step: number, words: string) => ComponentChild) | undefined;
}

const NO_CARDS: Cards = new Map();
const patterns = new WeakMap<Cards, { seats: string; pattern: RegExp }>();

/** Matches a quotation, a numbered reference or a name. A user's quoted words are left alone. */
function patternFor(seats: readonly Seat[], cards: Cards): RegExp {
  const seatNames = seats.map((seat) => seat.name);
  const kept = patterns.get(cards);
  if (kept?.seats === seatNames.join()) return kept.pattern;
  const names = [...seatNames, ...cards.keys()]
    .filter((name) => /\p{L}/u.test(name))
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const reference = "(?:[Ss]tep|[Dd]eal|[Oo]ffer|[Dd]ispute) (\\d+)";
  const words = [reference, ...names].join("|");
  const pattern = new RegExp(
    `"(?:[^"\\\\]|\\\\.)*"|(?<![\\p{L}\\d])(?:${words})(?![\\p{L}\\d])`,
    "gu",
  );
  patterns.set(cards, { seats: seatNames.join(), pattern });
  return pattern;
}

export function Sentence({ text, seats, cards = NO_CARDS, link }: Props) {
  const parts: ComponentChild[] = [];
  let end = 0;
  for (const { 0: words, 1: number, index } of text.matchAll(patternFor(seats, cards))) {
    const seat = seats.find(({ name }) => name === words);
    const card = cards.get(words);
    parts.push(text.slice(end, index));
    end = index + words.length;
    if (seat) {
      parts.push(
        <b class={`kb-seat-name ${seatClass(seat)}`} title={seat.player}>
          {words}
        </b>,
      );
    } else if (card) {
      parts.push(
        <button type="button" class="kb-card-name" onClick={() => openCard(card)}>
          {words}
        </button>,
      );
    } else {
      parts.push(number && link ? link(Number(number), words) : words);
    }
  }
  return <>{[...parts, text.slice(end)]}</>;
}
