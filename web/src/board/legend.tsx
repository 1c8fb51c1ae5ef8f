// The legend: every icon that is on this board, and the signs that all boards share.

import { tilesOf } from "./changes";
import { Crest } from "./crest";
import { openDialog } from "./dialog";
import { hasIcon, Icon } from "./icons";
import type { Cards, Drawing } from "./types";

function meanings(drawing: Drawing, cards: Cards): [icon: string, meaning: string][] {
  const found = new Map<string, Set<string>>();
  const add = ({ icon, label }: { icon: string; label: string }) => {
    if (hasIcon(icon)) found.set(icon, (found.get(icon) ?? new Set()).add(label));
  };
  add({ icon: drawing.unit, label: drawing.unit });
  drawing.panels.flatMap((panel) => panel.figures).forEach(add);
  for (const { tile } of tilesOf(drawing).values()) {
    const card = cards.get(tile.card);
    [...tile.figures, ...(card?.cost ?? []), ...(card?.figures ?? [])].forEach(add);
    for (const kind of [card?.kind ?? "", ...tile.pieces.map((piece) => piece.kind)]) {
      add({ icon: kind, label: kind });
    }
  }
  add({ icon: "crown", label: "the leader on score" });
  add({ icon: "waiting", label: "the game waits for this seat" });
  return [...found].map(([icon, labels]) => [icon, [...labels].join("; ")]);
}

export function openLegend(drawing: Drawing, cards: Cards) {
  const remarks = new Set(drawing.panels.flatMap((panel) => panel.rows.map((row) => row.remark)));
  openDialog(
    "Legend",
    <div class="kb-legend">
      <h2>Legend</h2>
      <ul>
        {drawing.seats.map((seat) => (
          <li key={seat.name}>
            <Crest seat={seat} />{" "}
            <span>
              {seat.name} <bdi>{seat.player}</bdi>
            </span>
          </li>
        ))}
      </ul>
      <ul>
        {meanings(drawing, cards).map(([icon, meaning]) => (
          <li key={icon}>
            <Icon name={icon} /> {meaning}
          </li>
        ))}
      </ul>
      {[...remarks].map((remark) => remark && <p key={remark}>{remark}</p>)}
      <p>
        An orange outline marks what just changed, and a dashed green one what you can choose. Touch
        a card to read it, and a face-up pile to open it.
      </p>
    </div>,
  );
}
