// What differs between two drawings.

import type { Drawing, Figure, Panel, Tile } from "./types";

/** Every tile of a drawing by id, with where it lies. */
export function tilesOf(drawing: Drawing): Map<string, { tile: Tile; home: string }> {
  const found = new Map<string, { tile: Tile; home: string }>();
  const add = (tiles: readonly Tile[], home: string) => {
    for (const tile of tiles) {
      found.set(tile.id, { tile, home });
      add(tile.attached, tile.id);
    }
  };
  for (const panel of drawing.panels) {
    for (const row of panel.rows) add(row.tiles, `${panel.title}/${row.title}`);
  }
  for (const front of drawing.battles.flatMap((battle) => battle.fronts)) {
    for (const side of front.sides) add(side.tiles, front.title);
  }
  return found;
}

/** Whether there is a board to compare with. Before play, a table has only its seats. */
export const isLaidOut = (drawing: Drawing | undefined): drawing is Drawing =>
  drawing?.panels.some((panel) => panel.rows.length || panel.figures.length) ?? false;

/** The ids of the tiles that are new, have moved or look different. */
export function changedTiles(before: Drawing | undefined, after: Drawing): Set<string> {
  const changed = new Set<string>();
  if (!isLaidOut(before)) return changed;
  const old = tilesOf(before);
  for (const [id, { tile, home }] of tilesOf(after)) {
    const was = old.get(id);
    const isSame = was?.tile === tile || JSON.stringify(was?.tile) === JSON.stringify(tile);
    if (!isSame || was?.home !== home) changed.add(id);
  }
  return changed;
}

/** How a panel's figures changed, by label: such as "+2", or the new value if it is no number. */
export function figureChanges(before: Drawing | undefined, panel: Panel): Figure[] {
  const old = isLaidOut(before) && before.panels.find(({ title }) => title === panel.title);
  if (!old) return [];
  return panel.figures.flatMap((figure) => {
    const was = old.figures.find(({ label }) => label === figure.label);
    if (was?.value === figure.value) return [];
    const gain = Number(figure.value) - Number(was?.value ?? 0);
    return [{ ...figure, value: gain ? signed(gain) : figure.value }];
  });
}

export const signed = (gain: number) => (gain < 0 ? `−${-gain}` : `+${gain}`);
