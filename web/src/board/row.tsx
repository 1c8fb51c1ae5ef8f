// A row of tiles, in whichever form it has.

import { useState } from "preact/hooks";
import { Card, CardBack, CardFace, Token } from "./card";
import { IslandMap } from "./map";
import { classes, describe, stateClasses, touchProps, useScene } from "./scene";
import { SpiralTrack } from "./track";
import { Form, type Row, State, type Tile } from "./types";

export const isCentrepiece = (row: Row) => row.form === Form.MAP || row.form === Form.TRACK;

/** Whether a row of tokens is really a hand of numbered or face-down cards. */
const holdsPlainCards = (row: Row) =>
  row.tiles.every((tile) => !tile.note && !tile.pieces.length && /^\d{0,3}$/.test(tile.name));

export function RowView({ row }: { row: Row }) {
  if (!row.tiles.length) return null;
  if (row.form === Form.MAP && row.layout)
    return <IslandMap tiles={row.tiles} layout={row.layout} />;
  if (row.form === Form.TRACK) return <SpiralTrack tiles={row.tiles} />;
  if (row.form === Form.PILE) return <Pile row={row} />;
  const isCards = row.form === Form.CARDS || holdsPlainCards(row);
  const Item = row.form === Form.PROVINCES ? Province : isCards ? Card : Token;
  return (
    <div class={classes("kb-row", Item === Token && "tokens")} data-row={row.title}>
      <h3>{row.title}</h3>
      <div class="kb-tiles">
        {row.tiles.map((tile) => (
          <Item key={tile.id} tile={tile} />
        ))}
      </div>
    </div>
  );
}

/** A stack. One with cards that can be seen opens on a touch, or by itself when one can be chosen. */
function Pile({ row }: { row: Row }) {
  const scene = useScene();
  const [isOpened, setOpened] = useState(false);
  const size = row.tiles.reduce((sum, tile) => sum + (tile.count ?? 1), 0);
  const seen = row.tiles.filter((tile) => tile.name);
  const top = seen.at(-1) ?? row.tiles[0];
  if (!top || !size) return null;
  const isOpen =
    seen.length > 0 && (isOpened || seen.some((tile) => scene.touchable?.has(tile.id)));
  const label = `${row.title}, ${size} ${size === 1 ? "card" : "cards"}`;
  const isChanged = row.tiles.some((tile) => scene.changed.has(tile.id));
  return (
    <div class={classes("kb-row pile", isOpen && "open")} data-row={row.title}>
      <h3>{row.title}</h3>
      <div class="kb-tiles">
        {seen.length ? (
          <button
            type="button"
            class={classes("kb-card kb-stack", isChanged && "changed")}
            aria-label={label}
            aria-expanded={isOpen}
            data-id={isOpen ? undefined : top.id}
            data-kin={top.name}
            onClick={() => setOpened(!isOpen)}
          >
            <CardFace tile={top} card={scene.cards.get(top.card)} />
            <b class="kb-size">{size}</b>
          </button>
        ) : (
          <div
            class={classes("kb-card kb-stack", stateClasses(scene, top))}
            {...touchProps(scene, top.id, `${label}, face down`, undefined, true)}
          >
            <CardBack icon={top.icon} count={size} />
          </div>
        )}
        {isOpen && row.tiles.map((tile) => <Card key={tile.id} tile={tile} />)}
      </div>
    </div>
  );
}

export function Battlements({ isRuined }: { isRuined: boolean }) {
  return (
    <svg class="kb-roof" viewBox="0 0 80 22" aria-hidden="true">
      {isRuined ? (
        <path class="wall" d="M4 22V12l8-3 5 7 8-2 6 6 14-1 7-6 7 3 6-9 11 4v11z" />
      ) : (
        <>
          <path class="wall" d="M6 22v-8h68v8z" />
          <path d="M0 14c8 0 14-2 18-6h8c4-1 7-3 9-7h10c2 4 5 6 9 7h8c4 4 10 6 18 6l-3 3H3z" />
        </>
      )}
    </svg>
  );
}

/** A walled place with a card in it. */
function Province({ tile }: { tile: Tile }) {
  const scene = useScene();
  const isLost = tile.state === State.LOST;
  const isBare = !tile.card && tile.state !== State.HIDDEN;
  return (
    <div
      class={classes(
        "kb-province",
        isLost && "lost",
        tile.state === State.CONTESTED && "contested",
      )}
    >
      <Battlements isRuined={isLost} />
      {isBare ? (
        <div
          class={classes("kb-card kb-bare", stateClasses(scene, tile))}
          {...touchProps(scene, tile.id, describe(scene, tile), undefined, true)}
        >
          {isLost && "ruins"}
        </div>
      ) : (
        <Card tile={tile} />
      )}
      <b aria-hidden="true">{tile.tag}</b>
    </div>
  );
}
