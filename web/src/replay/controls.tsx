// The caption, the slider and the buttons. Only the caption changes its height, and it is on top.

import { useMemo, useState } from "preact/hooks";
import { Icon } from "../board";
import { openKeys } from "./keys";
import { BreachLinks, Told, usePlace } from "./place";
import { gist, stepsMarked } from "./steps";

export const SPEEDS = [0.5, 1, 2, 4];
const CAPTION_LINES = 2;

/** The step's weightiest sentences, each whole. The story has the rest. */
export function Caption({ onMore, isPlaying }: { onMore: () => void; isPlaying: boolean }) {
  const { source, step } = usePlace();
  const lines = gist(source.lines(step));
  const chosen = lines
    .toReversed()
    .sort((a, b) => b.weight - a.weight)
    .slice(0, CAPTION_LINES);
  const more = lines.length - chosen.length;
  return (
    <div class="kr-caption" aria-live={isPlaying ? "off" : "polite"}>
      {lines
        .filter((line) => chosen.includes(line))
        .map((line, at) => (
          <p key={at} class={`weight${line.weight} ${line.mark}`}>
            <Told text={line.text} />
          </p>
        ))}
      <BreachLinks step={step} />
      {more > 0 && (
        <button type="button" class="kr-more" onClick={onMore}>
          and {more} more in the story
        </button>
      )}
    </div>
  );
}

interface Props {
  isPlaying: boolean;
  speed: number;
  onPlay: () => void;
  onSpeed: (speed: number) => void;
}

export function Controls({ isPlaying, speed, onPlay, onSpeed }: Props) {
  const { source, step, go, href } = usePlace();
  const [copied, setCopied] = useState(-1);
  const ticks = useMemo(() => {
    const along = (steps: readonly number[]) =>
      steps.map((at) => `M${(1000 * at) / Math.max(1, source.last)} 0v8`).join("");
    return { rounds: along(source.rounds), betrayals: along(stepsMarked(source, "betrayal")) };
  }, [source]);
  const button = (icon: string, label: string, act: () => void) => (
    <button type="button" class={icon} aria-label={label} title={label} onClick={act}>
      <Icon name={icon} />
    </button>
  );
  const copy = (event: MouseEvent) => {
    event.preventDefault();
    const address = (event.currentTarget as HTMLAnchorElement).href;
    const show = () => prompt("The link to this step", address);
    if (navigator.clipboard)
      navigator.clipboard.writeText(address).then(() => setCopied(step), show);
    else show();
  };
  return (
    <nav class="kr-controls" aria-label="Steps">
      <div class="kr-timeline">
        <svg viewBox="0 0 1000 8" preserveAspectRatio="none" aria-hidden="true">
          <path class="rounds" d={ticks.rounds} />
          <path class="betrayals" d={ticks.betrayals} />
        </svg>
        <input
          id="slider"
          type="range"
          min="0"
          max={source.last}
          value={step}
          aria-label="Step"
          onInput={({ currentTarget }) => go(Number(currentTarget.value))}
        />
      </div>
      <a class="kr-step" href={href(step)} title="Copy the link to this step" onClick={copy}>
        <Icon
          name={copied === step ? "check" : "link"}
          label={copied === step ? "Copied" : "Copy the link to step"}
        />{" "}
        {step}/{source.last}
      </a>
      <div class="kr-buttons">
        {button("first", "First step", () => go(0))}
        {button("back", "Step back", () => go(step - 1))}
        {isPlaying ? button("pause", "Pause", onPlay) : button("play", "Play", onPlay)}
        {button("next", "Step forward", () => go(step + 1))}
        {button("last", "Last step", () => go(source.last))}
      </div>
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ currentTarget }) => onSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      <button type="button" class="kr-help" aria-label="Keys" title="Keys" onClick={openKeys}>
        ?
      </button>
    </nav>
  );
}
