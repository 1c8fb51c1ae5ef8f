// A map row, as an island in its seas.

import { useMemo } from "preact/hooks";
import { openCard } from "./card";
import { CrestShape, seatClass } from "./crest";
import { iconPath } from "./icons";
import { growIsland, type Island, type Point } from "./island";
import { Pieces, SvgFigure } from "./pieces";
import { classes, describe, stateClasses, touchProps, useScene } from "./scene";
import { type MapLayout, State, type Tile } from "./types";

const NAME_LETTERS = 8; // a longer name is set smaller

export function IslandMap({ tiles, layout }: { tiles: readonly Tile[]; layout: MapLayout }) {
  const scene = useScene();
  const island = useMemo(() => growIsland(layout), [JSON.stringify(layout)]);
  const coast = island.regions.map((region) => region.outline).join("");
  const regions = tiles.flatMap((tile, at) => {
    const shape = island.regions[at];
    return shape ? [{ tile, shape }] : [];
  });
  return (
    // biome-ignore lint/a11y/useSemanticElements: a picture cannot be a fieldset
    <svg class="kb-map" viewBox={island.box.join(" ")} role="group" aria-label="Map">
      <path class="kb-shallows outer" d={coast} />
      <path class="kb-shallows" d={coast} />
      {island.seas.map(({ name, lane, label: [x, y], isUpright }) => (
        <g key={name} class="kb-sea">
          <path d={lane} />
          <text transform={`translate(${x} ${y}) rotate(${isUpright ? -90 : 0})`} y="4">
            {name} sea
          </text>
        </g>
      ))}
      <path class="kb-coast" d={coast} />
      {regions.map(({ tile, shape }) => {
        const card = scene.cards.get(tile.card);
        const owner = tile.seat === undefined ? undefined : scene.drawing.seats[tile.seat];
        return (
          <path
            key={tile.id}
            d={shape.outline}
            class={classes(
              "kb-region",
              seatClass(owner),
              owner && "held",
              stateClasses(scene, tile),
            )}
            {...touchProps(
              scene,
              tile.id,
              describe(scene, tile),
              card && (() => openCard(card, tile)),
              true,
            )}
          />
        );
      })}
      <g class="kb-overlay">
        {regions.map(({ tile, shape }) => {
          const states = stateClasses(scene, tile);
          return states && <path key={tile.id} class={`kb-rim ${states}`} d={shape.outline} />;
        })}
        <path class="kb-road" d={island.roads.join("")} />
        {island.mountains
          .toSorted((a, b) => a[1] - b[1])
          .map(([x, y]) => (
            <path
              key={`${x} ${y}`}
              class="kb-mountain"
              d={`M${x - 10} ${y + 6}l10-16 10 16zm10-16l2 16`}
            />
          ))}
        {regions.map(({ tile, shape }) => (
          <RegionContents key={tile.id} tile={tile} shape={shape} box={island.box} />
        ))}
      </g>
    </svg>
  );
}

function RegionContents(props: {
  tile: Tile;
  shape: Island["regions"][number];
  box: Island["box"];
}) {
  const { tile, shape } = props;
  const [left = 0, , width = 0] = props.box;
  const { seats } = useScene().drawing;
  const [x, y] = shape.centre;
  const owner = tile.seat === undefined ? undefined : seats[tile.seat];
  const afloat = shape.harbour ? tile.pieces.filter((piece) => piece.kind === "ship") : [];
  const ashore = tile.pieces.filter((piece) => !afloat.includes(piece));
  const isContested = tile.state === State.CONTESTED;
  const { figures } = tile;
  const count = figures.length + (owner ? 1 : 0);
  const slot = (at: number) => x + (at - (count - 1) / 2) * 27;
  const top = y - (ashore.length || isContested ? 21 : 6);
  const harbour: Point = shape.harbour ?? shape.centre;
  return (
    <g>
      <text
        class="kb-place-name"
        x={x}
        y={top}
        font-size={17 * Math.min(1, NAME_LETTERS / tile.name.length) ** 0.8}
      >
        {tile.name}
      </text>
      {owner && (
        <g transform={`translate(${slot(0) - 9} ${top + 3}) scale(.72)`}>
          <CrestShape seat={owner} />
        </g>
      )}
      {figures.map((figure, at) => (
        <SvgFigure
          key={figure.label}
          figure={figure}
          x={slot(at + count - figures.length)}
          y={top + 12}
          size={15}
        />
      ))}
      {!figures.length && (
        <text class="kb-place-name" x={x + (owner ? 20 : 0)} y={top + 17} font-size="12">
          {tile.note}
        </text>
      )}
      <Pieces place={tile.id} pieces={ashore} x={x} y={y + 17} room={92} />
      <Pieces
        place={tile.id}
        pieces={afloat}
        x={harbour[0]}
        y={harbour[1]}
        room={60}
        edges={[left, left + width]}
      />
      {isContested && (
        <g
          class="kb-clash"
          transform={`translate(${x + (ashore.length ? 42 : 0)} ${ashore.length ? y - 32 : y + 20})`}
        >
          <circle r="16" />
          <path d={iconPath("battle")} transform="translate(-10 -10) scale(.84)" />
        </g>
      )}
    </g>
  );
}
