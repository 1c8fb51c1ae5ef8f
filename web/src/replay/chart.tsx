// The game as a chart: each seat's chance to win if it was analysed, and its score.

import { useMemo, useState } from "preact/hooks";
import { CrestShape, Icon, seatClass } from "../board";
import { useLoaded } from "./loading";
import { StepLink, Told, usePlace } from "./place";
import type { Analysis, Series } from "./source";

const [LEFT, RIGHT, TOP, BOTTOM] = [32, 316, 16, 118];
const NOTE_ICONS = { "turning point": "flag", mistake: "dishonored", betrayal: "betrayal" };

export function Chart({ unit }: { unit: string }) {
  const { source, step } = usePlace();
  const analysis = useLoaded(() => source.analysis(), [source]).value;
  const scores = useLoaded(() => source.scores(), [source]);
  const [wantsScore, setWantsScore] = useState(false);
  const shown = wantsScore ? undefined : analysis;
  const tab = (label: string, isScore: boolean) => (
    <button type="button" aria-pressed={isScore === !shown} onClick={() => setWantsScore(isScore)}>
      {label}
    </button>
  );
  return (
    <>
      <div class="kr-switch">
        {analysis && tab("Chance to win", false)}
        {tab(unit, true)}
      </div>
      {scores.error && !shown && <p role="alert">{scores.error}</p>}
      <Plot
        series={shown?.chances ?? scores.value ?? []}
        analysis={shown}
        title={shown ? "chance to win" : unit}
      />
      {shown && (
        <div class="kr-notes">
          <ul>
            {shown.notes.map((note) => (
              <li
                key={note.step + note.text}
                aria-current={note.step === step ? "step" : undefined}
              >
                <Icon name={NOTE_ICONS[note.kind]} label={note.kind} />
                <span>
                  <StepLink step={note.step}>Step {note.step}</StepLink> <Told text={note.text} />
                </span>
              </li>
            ))}
          </ul>
          <p class="kr-aside">{shown.caveat}</p>
        </div>
      )}
    </>
  );
}

function Plot({
  series,
  analysis,
  title,
}: {
  series: Series;
  analysis: Analysis | undefined;
  title: string;
}) {
  const { source, step, seats, go } = usePlace();
  const x = (at: number) => LEFT + ((RIGHT - LEFT) * at) / Math.max(1, source.last);
  const { low, high, y, paths } = useMemo(() => {
    const values = series.flatMap(([, each]) => each);
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 1);
    const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
    const paths = seats.map((_, seat) => {
      const points = series.flatMap(([at, each]) =>
        each[seat] === undefined ? [] : [[x(at).toFixed(1), y(each[seat]).toFixed(1)]],
      );
      const moves = points.map(([left, top], at) =>
        at && !analysis ? `H${left}V${top}` : `${at ? "L" : "M"}${left} ${top}`,
      );
      return moves.length ? `${moves.join("")}H${RIGHT}` : "";
    });
    return { low, high, y, paths };
  }, [series, seats.length, source]);
  const written = (value: number) => (analysis ? `${Math.round(100 * value)}%` : value);
  const now = series.findLast(([at]) => at <= step)?.[1] ?? [];
  const pick = ({ currentTarget, clientX }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    go(
      Math.round((source.last * (((clientX - left) / width) * 340 - LEFT)) / (RIGHT - LEFT)),
      true,
    );
  };
  const label = `Each seat's ${title} over time. Now: ${now.map((value, at) => `${seats[at]?.name} ${written(value)}`).join(", ")}`;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the slider does the same by keyboard
    <svg class="kr-chart" viewBox="0 0 340 126" role="img" aria-label={label} onClick={pick}>
      <path
        class="grid"
        d={`M${LEFT} ${TOP}H${RIGHT}M${LEFT} ${BOTTOM}H${RIGHT}${source.rounds
          .slice(0, 60)
          .map((at) => `M${x(at)} ${TOP}V${BOTTOM}`)
          .join("")}`}
      />
      {[low, high].map((value) => (
        <text key={value} class="axis" x={LEFT - 4} y={y(value) + 3}>
          {written(value)}
        </text>
      ))}
      {seats.map((seat, at) => (
        <path key={seat.name} class={`line ${seatClass(seat)}`} d={paths[at]} />
      ))}
      {analysis?.notes.map((note) => (
        <svg
          key={note.step + note.text}
          class={`note ${note.kind}`}
          x={x(note.step) - 6}
          y="1"
          width="12"
          height="12"
          aria-hidden="true"
        >
          <Icon name={NOTE_ICONS[note.kind]} />
        </svg>
      ))}
      <path class="cursor" d={`M${x(step)} ${TOP - 3}V${BOTTOM + 3}`} />
      {now.map((value, at) => {
        const crowd = now.filter(
          (other, index) => index < at && Math.abs(y(other) - y(value)) < 9,
        ).length;
        const left = x(step) - 7 + (step > source.last / 2 ? -11 : 11) * crowd;
        return (
          seats[at] && (
            <g key={at} transform={`translate(${left} ${y(value) - 7}) scale(.6)`}>
              <CrestShape seat={seats[at]} />
            </g>
          )
        );
      })}
    </svg>
  );
}
