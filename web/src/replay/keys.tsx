// The replay's keys, and the sheet that lists them.

import { useLayoutEffect } from "preact/hooks";
import { openDialog } from "../board";
import type { Place } from "./place";
import { nextMarked } from "./steps";

const MARKS = { r: "round", t: "turn", b: "battle", d: "deal", x: "betrayal" };
const HELP = [
  ["→ ←", "a step forward, back"],
  ["j k", "the next, previous step that the story's filter shows"],
  ["] [", "ten steps"],
  ["Home End", "the first step, the last"],
  ["r t b d x", "the next round, turn, battle, deal, betrayal; with Shift, the previous"],
  ["Space", "autoplay, or stop"],
  ["+ -", "faster, slower"],
  ["Tab, Enter", "read a card, or open a pile"],
];

export const openKeys = () =>
  openDialog(
    "Keys",
    <div class="kb-legend">
      <h2>Keys</h2>
      <table class="kr-keys">
        {HELP.map(([keys, does]) => (
          <tr key={keys}>
            <th>{keys}</th>
            <td>{does}</td>
          </tr>
        ))}
      </table>
    </div>,
  );

interface Actions {
  isInView: () => boolean;
  skip: (way: 1 | -1) => void;
  togglePlay: () => void;
  changeSpeed: (way: 1 | -1) => void;
}

export function useKeys(
  { source, step, go }: Place,
  { isInView, skip, togglePlay, changeSpeed }: Actions,
) {
  const keys: Record<string, () => void> = {
    ArrowLeft: () => go(step - 1),
    ArrowRight: () => go(step + 1),
    Home: () => go(0),
    End: () => go(source.last),
    "[": () => go(step - 10),
    "]": () => go(step + 10),
    j: () => skip(1),
    k: () => skip(-1),
    " ": togglePlay,
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    "?": openKeys,
  };
  for (const [letter, mark] of Object.entries(MARKS)) {
    keys[letter] = () => go(nextMarked(source, step, 1, mark) ?? step);
    keys[letter.toUpperCase()] = () => go(nextMarked(source, step, -1, mark) ?? step);
  }
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const own = event.key === " " ? "button, summary, " : "";
      const isTaken = (event.target as Element).closest?.(
        `${own}select, textarea, input:not([type=range]), dialog`,
      );
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      if (isTaken || isChord || !Object.hasOwn(keys, event.key) || !isInView()) return;
      event.preventDefault();
      keys[event.key]?.();
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
}
