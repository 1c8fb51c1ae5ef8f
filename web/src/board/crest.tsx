// How a seat is shown: by a colour, a shape and an initial, so that no one of them is needed.

import type { Seat } from "./types";

const SHAPES: Readonly<Record<string, string>> = {
  red: "M1 12a11 11 0 1 0 22 0a11 11 0 1 0-22 0z",
  blue: "M5 2h14a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3z",
  green: "M12 .5l10.5 5.7v11.6L12 23.5 1.5 17.8V6.2z",
  yellow: "M12-.5L24.5 12 12 24.5-.5 12z",
  purple: "M2 2h20v10c0 6-5 9.5-10 11.5C7 21.5 2 18 2 12z",
  white: "M12 0l12 9-4.5 14h-15L0 9z",
};

export const seatClass = (seat: Seat | undefined) => (seat ? `seat-${seat.colour}` : "");

/** A crest inside a larger picture, in a square of 24. */
export function CrestShape({ seat }: { seat: Seat }) {
  return (
    <g class={`kb-crest-shape ${seatClass(seat)}`}>
      <path d={SHAPES[seat.colour] ?? SHAPES.white} />
      <text x="12" y="16.5" font-size={seat.initial.length > 1 ? 10 : 13}>
        {seat.initial.slice(0, 3)}
      </text>
    </g>
  );
}

/** A seat's crest. */
export function Crest({ seat }: { seat: Seat }) {
  return (
    <svg class="kb-crest" viewBox="-1 -1 26 26" role="img" aria-label={seat.name}>
      <CrestShape seat={seat} />
    </svg>
  );
}
