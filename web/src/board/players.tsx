// Who plays each seat, for a story that is read while the board is out of view.

import { seatClass } from "./crest";
import type { Seat } from "./types";

export function Players({ seats }: { seats: readonly Seat[] }) {
  return (
    <ul class="kb-players" aria-label="Players">
      {seats.map((seat) => (
        <li key={seat.name}>
          <b class={`kb-seat-name ${seatClass(seat)}`}>{seat.name}</b> <bdi>{seat.player}</bdi>
        </li>
      ))}
    </ul>
  );
}
