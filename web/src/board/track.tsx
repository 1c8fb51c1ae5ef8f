// A track row, as a spiral that winds from its start to its end in the middle.

import { useMemo } from "preact/hooks";
import type { Point } from "./island";
import { Pieces, SvgFigure } from "./pieces";
import { classes, describe, stateClasses, touchProps, useScene } from "./scene";
import type { Tile } from "./types";

const SPACING = 146; // between spaces, along the track
const PITCH = 100; // between one winding and the next
const WIDENING = 1.6;
/** The widths of strokes that, laid on each other, leave the five lines of a stave. */
const STAVE = [46, 36, 34, 19, 17, 1.2];

/** Points along a spiral, from its outer end inwards, and those of them where spaces lie. */
function wind(count: number) {
  const line: Point[] = [[0, 0]];
  const stops: Point[] = [[0, 0]];
  let travelled = 0;
  for (let angle = 0.02; stops.length < count; angle += 0.02) {
    const radius = 62 * (1 - Math.exp(-1.4 * angle)) + (PITCH * angle) / (2 * Math.PI);
    const point: Point = [WIDENING * radius * Math.cos(-angle), radius * Math.sin(-angle)];
    const [x, y] = line.at(-1) ?? point;
    travelled += Math.hypot(point[0] - x, point[1] - y);
    line.push(point);
    const slack = stops.length === count - 1 ? 0.4 : 0.15; // the start holds the most pawns
    if (travelled >= SPACING * (stops.length + slack)) stops.push(point);
  }
  const [xs, ys] = [line.map(([x]) => x), line.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - 62, Math.min(...ys) - 58];
  return {
    path: `M${line.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`,
    stops: stops.reverse(),
    box: [left, top, Math.max(...xs) + 62 - left, Math.max(...ys) + 58 - top].join(" "),
  };
}

export function SpiralTrack({ tiles }: { tiles: readonly Tile[] }) {
  const scene = useScene();
  const { path, stops, box } = useMemo(() => wind(tiles.length), [tiles.length]);
  const spaces = tiles.map((tile, at) => ({ tile, at: stops[at] ?? [0, 0] }));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a picture cannot be a fieldset
    <svg class="kb-track" viewBox={box} role="group" aria-label="Track">
      {STAVE.map((width, at) => (
        <path
          key={width}
          class={at % 2 ? "kb-stave ruled" : "kb-stave"}
          d={path}
          stroke-width={width}
        />
      ))}
      {spaces.map(({ tile, at: [x, y] }, index) => {
        const isEnd = index === 0 || index === tiles.length - 1;
        const figure =
          tile.figures[0] ?? (tile.icon ? { label: "", value: "", icon: tile.icon } : undefined);
        return (
          <g
            key={tile.id}
            class={classes("kb-space", isEnd && "end", stateClasses(scene, tile))}
            transform={`translate(${x} ${y})`}
            {...touchProps(scene, tile.id, describe(scene, tile))}
          >
            <circle r={isEnd ? 35 : 30} />
            {figure ? (
              <SvgFigure figure={figure} x={0} y={3} size={22} />
            ) : (
              <text y="6">{tile.note}</text>
            )}
            <text class="kb-place-name" y={isEnd ? 52 : 47} font-size="16">
              {isEnd ? (index === 0 || !tile.pieces.length) && tile.name : `${index} ${tile.name}`}
            </text>
          </g>
        );
      })}
      <g class="kb-overlay">
        {/* The end's pawns stand below it, in place of its name: the last space's name is above. */}
        {spaces.map(({ tile, at: [x, y] }, index) => (
          <g
            key={tile.id}
            transform={`translate(${x} ${y + (index === tiles.length - 1 ? 36 : -30)}) scale(1.2)`}
          >
            <Pieces place={tile.id} pieces={tile.pieces} x={0} y={0} room={120} />
          </g>
        ))}
      </g>
    </svg>
  );
}
