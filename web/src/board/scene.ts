// What every part of one board needs to know, and how a tile behaves when it is touched.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type BoardProps, type Figure, State, type Tile } from "./types";

export interface Scene extends BoardProps {
  changed: ReadonlySet<string>;
}

export const SceneContext = createContext<Scene>(undefined as never);
export const useScene = () => useContext(SceneContext);

export const classes = (...names: (string | false | undefined)[]) =>
  names.filter(Boolean).join(" ");

const STATE_WORDS: Partial<Record<State, string>> = {
  [State.SPENT]: "used",
  [State.HIDDEN]: "face down",
  [State.LOST]: "destroyed",
  [State.CONTESTED]: "fought over",
};

export const figureWords = ({ label, value }: Figure) => `${label} ${value}`.trim();

/** A tile in words, for a screen reader. */
export function describe(scene: Scene, tile: Tile, figures = tile.figures): string {
  const name = (seat: number) => scene.drawing.seats[seat]?.name;
  return [
    `${tile.name} ${tile.tag}`.trim(),
    tile.count !== undefined && `${tile.count} ${tile.icon || "cards"}`,
    STATE_WORDS[tile.state],
    tile.seat !== undefined && `${name(tile.seat)}'s`,
    tile.note,
    ...figures.map(figureWords),
    ...tile.pieces.map((piece) => `${piece.number} ${name(piece.seat)} ${piece.kind}`),
    scene.changed.has(tile.id) && "changed",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The classes that say how a tile lies and whether it can be touched. */
export const stateClasses = (scene: Scene, tile: Tile) =>
  classes(
    tile.state === State.SPENT && "spent",
    tile.state === State.CONTESTED && "contested",
    scene.changed.has(tile.id) && "changed",
    scene.touchable?.has(tile.id) && "touchable",
    scene.picked?.has(tile.id) && "picked",
  );

/** The attributes of a tile's element, in HTML or SVG. `read` shows its text, if it has any. */
export function touchProps(
  scene: Scene,
  id: string,
  label: string,
  read?: () => void,
  isWordless = false,
) {
  const isTouchable = scene.touchable?.has(id) ?? false;
  const act = isTouchable ? () => scene.onTouch?.(id) : read;
  if (!act) return { "data-id": id, "aria-label": label, role: "img" as const };
  return {
    "data-id": id,
    // A button's name is what is written on it, so that it can be asked for by voice.
    [isWordless ? "aria-label" : "aria-description"]: label,
    role: "button" as const,
    tabindex: 0,
    "aria-pressed": isTouchable ? (scene.picked?.has(id) ?? false) : undefined,
    "aria-haspopup": isTouchable ? undefined : ("dialog" as const),
    onClick: act,
    onKeyDown: (event: KeyboardEvent) => {
      const action = event.key === "Enter" || event.key === " " ? act : event.key === "i" && read;
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
  };
}
