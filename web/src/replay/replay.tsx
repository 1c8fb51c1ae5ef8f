// A replay: the board with its story, deals and chart. It fills the height that it is given.

import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board";
import { useChangesInView } from "./changes_in_view";
import { Chart } from "./chart";
import { Caption, Controls, SPEEDS } from "./controls";
import { Deals } from "./deals";
import { useKeys } from "./keys";
import { useLoaded } from "./loading";
import { type Place, PlaceContext } from "./place";
import type { Frame, Source } from "./source";
import { type Filter, nextWith, passes } from "./steps";
import { Story } from "./story";

const STEP_MS = 1100; // at the usual speed
const TABS = ["Board", "Story", "Deals", "Chart"] as const;

export interface ReplayProps {
  source: Source;
  step: number;
  /** Asked to show another step. A `jump` follows a link, so it belongs in the browser's history. */
  onStep: (step: number, jump: boolean) => void;
  /** The address of a step. */
  href: (step: number) => string;
}

/** A step's frame, with the one before it. */
function framesAt(source: Source, step: number) {
  const [now, before] = [source.frame(step), step ? source.frame(step - 1) : undefined];
  const both = ([now, before]: [Frame, Frame | undefined]) => ({ step, now, before });
  const isLate = now instanceof Promise || before instanceof Promise;
  return isLate ? Promise.all([now, before]).then(both) : both([now, before]);
}

export function Replay({ source, step: asked, onStep, href }: ReplayProps) {
  const within = (step: number) => Math.max(0, Math.min(source.last, step));
  const step = within(asked);
  const root = useRef<HTMLDivElement>(null);
  const stage = useRef<HTMLElement>(null);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Board");
  const [filter, setFilter] = useState<Filter>({ topic: "All events", seat: "" });
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { value: shown, error } = useLoaded(() => framesAt(source, step), [source, step]);

  const go = (to: number, jump = false) => {
    if (jump) setPlaying(false);
    if (within(to) !== step) onStep(within(to), jump);
  };
  const skip = (way: 1 | -1) =>
    go(nextWith(source, step, way, (line) => passes(filter, line)) ?? (way > 0 ? source.last : 0));
  const togglePlay = () => {
    if (!isPlaying && step === source.last) go(0);
    setPlaying(!isPlaying);
  };
  const isInView = () => {
    const { top = 0, height = 0 } = root.current?.getBoundingClientRect() ?? {};
    return top + height / 2 > 0 && !document.querySelector("dialog[open]");
  };
  const place: Place = { source, step, seats: shown?.now.drawing.seats ?? [], go, href };
  useKeys(place, {
    isInView,
    skip,
    togglePlay,
    changeSpeed: (way) => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + way] ?? speed),
  });

  useEffect(() => {
    if (!isPlaying || shown?.step !== step) return;
    if (step === source.last) return setPlaying(false);
    const timer = setTimeout(
      () => (isInView() && !document.hidden ? skip(1) : setPlaying(false)),
      STEP_MS / speed,
    );
    return () => clearTimeout(timer);
  }, [isPlaying, speed, step, shown?.step, filter]);

  const unseen = useChangesInView(stage, [shown?.step, tab]);

  return (
    <PlaceContext.Provider value={place}>
      <div class="kr-frame" ref={root}>
        <div class="kr-replay" data-tab={tab}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
          <section class="kr-stage" ref={stage} aria-label="Board" tabIndex={0}>
            {error && <p role="alert">{error}</p>}
            {shown && (
              <Board
                drawing={shown.now.drawing}
                previous={shown.before?.drawing}
                cards={source.cards}
                lines={source.lines(shown.step)}
              />
            )}
          </section>
          {unseen.count > 0 && (
            <button type="button" class="kr-unseen" onClick={unseen.show}>
              {unseen.count} more {unseen.count > 1 ? "changes" : "change"}{" "}
              {unseen.isBelow ? "below" : "above"}
            </button>
          )}
          <section class="kr-pane chart" aria-label="Chart">
            <Chart unit={shown?.now.drawing.unit ?? "score"} />
          </section>
          <section class="kr-pane story" aria-label="Story">
            <Story filter={filter} onFilter={setFilter} />
          </section>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
          <section class="kr-pane deals" aria-label="Deals" tabIndex={0}>
            <Deals deals={shown?.now.deals ?? []} />
          </section>
          <Caption isPlaying={isPlaying} onMore={() => setTab("Story")} />
          <Controls isPlaying={isPlaying} speed={speed} onPlay={togglePlay} onSpeed={setSpeed} />
          <div class="kr-tabs">
            {TABS.map((each) => (
              <button
                key={each}
                type="button"
                aria-pressed={each === tab}
                onClick={() => setTab(each)}
              >
                {each}
              </button>
            ))}
          </div>
        </div>
      </div>
    </PlaceContext.Provider>
  );
}
