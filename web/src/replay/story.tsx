// The story around the step, and the filters that thin it.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Players } from "../board";
import { BreachLinks, StepLink, Told, usePlace } from "./place";
import { type Filter, passes, TOPICS, type Topic } from "./steps";

const REACH = 30; // steps listed on each side of this one

export function Story({
  filter,
  onFilter,
}: {
  filter: Filter;
  onFilter: (filter: Filter) => void;
}) {
  const { source, step, seats, go } = usePlace();
  const list = useRef<HTMLOListElement>(null);
  const kept = useMemo(
    () =>
      Array.from({ length: source.last + 1 }, (_, at) => at).filter((at) =>
        source.lines(at).some((line) => passes(filter, line)),
      ),
    [source, filter],
  );
  const listed = [
    ...kept.filter((at) => at < step).slice(-REACH),
    step,
    ...kept.filter((at) => at > step).slice(0, REACH),
  ];
  useLayoutEffect(() => {
    const now = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (!list.current || !now) return;
    list.current.scrollTop =
      now.offsetTop - Math.max(0, (list.current.clientHeight - now.offsetHeight) * 0.6);
  });
  return (
    <>
      <div class="kr-filters">
        <select
          aria-label="Show"
          value={filter.topic}
          onChange={({ currentTarget }) =>
            onFilter({ ...filter, topic: currentTarget.value as Topic })
          }
        >
          {Object.keys(TOPICS).map((topic) => (
            <option key={topic}>{topic}</option>
          ))}
        </select>
        <select
          aria-label="About"
          value={filter.seat}
          onChange={({ currentTarget }) => onFilter({ ...filter, seat: currentTarget.value })}
        >
          <option value="">Everyone</option>
          {seats.map(({ name, player }) => (
            <option key={name} value={name}>
              {player ? `${name} (${player})` : name}
            </option>
          ))}
        </select>
      </div>
      <Players seats={seats} />
      <ol class="kr-story" ref={list}>
        {listed.map((at) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: its number is a link to the same step
          <li
            key={at}
            class={at > step ? "later" : undefined}
            aria-current={at === step ? "step" : undefined}
            data-step={at}
            onClick={({ target }) => (target as Element).closest("a, button") || go(at, true)}
          >
            <StepLink step={at} label={`Step ${at}`}>
              {at}
            </StepLink>
            <div>
              {source.lines(at).map(
                (line, index) =>
                  (at === step || passes(filter, line)) && (
                    <p key={index} class={`weight${line.weight} ${line.mark}`}>
                      <Told text={line.text} />
                    </p>
                  ),
              )}
              <BreachLinks step={at} />
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
