// Keeps what a step changed in view on a board that is taller than its screen.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** For one change, the least and the most that the stage can scroll with it in view. */
type Span = readonly [least: number, most: number];

/** The spans of all changes, with announcements first. */
function spansOf(stage: HTMLElement): Span[] {
  const view = stage.getBoundingClientRect();
  const top = stage.querySelector(".kb-scoreboard")?.getBoundingClientRect().bottom ?? view.top;
  const changed = [".kb-announcement", ".kb-table .changed:not(.kb-figure)"].flatMap((wanted) => [
    ...stage.querySelectorAll(wanted),
  ]);
  // A card may still be on its way, and its slot is where it will lie.
  const resting = changed.map((each) => each.closest(".kb-slot, .kb-row.pile:not(.open)") ?? each);
  return [...new Set(resting)].map((element) => {
    const box = element.getBoundingClientRect();
    return [Math.min(box.bottom - view.bottom, box.top - top), box.top - top];
  });
}

/** Scrolls as little as shows the first change, and as many others as fit with it. */
function reveal(stage: HTMLElement, spans: readonly Span[]) {
  let [least, most] = [-Infinity, Infinity];
  for (const span of spans) {
    const [from, to] = [Math.max(least, span[0]), Math.min(most, span[1])];
    if (from <= to) [least, most] = [from, to];
  }
  const margin = Math.min(6, (most - least) / 2);
  stage.scrollTop += Math.max(least + margin, Math.min(most - margin, 0));
}

const isHidden = ([least, most]: Span) => least > 2 || most < -2;

/** Reveals the changes whenever an input changes. It gives those left over, and a way to them. */
export function useChangesInView(stage: RefObject<HTMLElement | null>, inputs: unknown[]) {
  const [hidden, setHidden] = useState<readonly Span[]>([]);
  const show = (wanted: (span: Span) => boolean) => {
    if (!stage.current?.offsetHeight) return setHidden([]);
    reveal(stage.current, spansOf(stage.current).filter(wanted));
    setHidden(spansOf(stage.current).filter(isHidden));
  };
  useLayoutEffect(() => show(() => true), inputs);
  const below = hidden.filter(([least]) => least > 0);
  const isBelow = below.length > 0;
  return {
    count: below.length || hidden.length,
    isBelow,
    show: () => show((span) => isHidden(span) && span[0] > 0 === isBelow),
  };
}
