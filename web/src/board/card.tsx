// Cards: on the table, and at reading size.

import { Art, hueOf } from "./art";
import { Crest } from "./crest";
import { openDialog } from "./dialog";
import { amounts } from "./figures";
import { hasIcon, Icon } from "./icons";
import { classes, describe, stateClasses, touchProps, useScene } from "./scene";
import { type CardText, type Figure, State, type Tile } from "./types";

/** A card's figures as they stand: the tile's, or with none, the printed ones. */
const figuresOf = (tile: Tile | undefined, card: CardText | undefined): readonly Figure[] =>
  tile?.figures.length ? tile.figures : (card?.figures ?? []);

const tint = (card: CardText | undefined, icon = "") => ({
  "--hue": hueOf(card?.family || card?.kind || icon || "action"),
});

/** The length of a name's longest word, by which its type is made small enough to keep it whole. */
const fitted = (name: string) => ({
  "--letters": Math.max(1, ...name.split(/[ -]/).map((word) => word.length)),
});

/** A card at reading size, with its whole text. */
export function LargeCard({ card, tile }: { card: CardText; tile?: Tile | undefined }) {
  return (
    <article class="kb-large" style={tint(card)}>
      <h2>
        {card.name} <small>{tile?.tag}</small>
      </h2>
      <div class="kb-picture">
        <Art name={card.name} icon={hasIcon(card.kind) ? card.kind : "card"} />
        {card.cost.length > 0 && <span class="kb-cost">{amounts(card.cost)}</span>}
      </div>
      <p>{card.text}</p>
      <ul>
        {figuresOf(tile, card).map((figure) => (
          <li key={figure.label}>
            {amounts([figure])}{" "}
            {hasIcon(figure.icon) && <span aria-hidden="true">{figure.label}</span>}
          </li>
        ))}
      </ul>
    </article>
  );
}

export const openCard = (card: CardText, tile?: Tile) =>
  openDialog(card.name, <LargeCard card={card} tile={tile} />);

export function CardBack({ icon, count }: { icon: string; count?: number | undefined }) {
  return (
    <span class={classes("kb-back", (count ?? 0) > 1 && "stacked")}>
      <Icon name={icon || "honor"} />
      {count !== undefined && <b>{count}</b>}
    </span>
  );
}

export function CardFace({ tile, card }: { tile: Tile; card: CardText | undefined }) {
  const icon = tile.icon || card?.kind || "";
  if (!card && tile.name.length <= 3) {
    return (
      <span class="kb-face numeral" style={tint(card, icon)}>
        {hasIcon(icon) && <Icon name={icon} />}
        <b>{tile.name}</b>
      </span>
    );
  }
  const figures = figuresOf(tile, card);
  return (
    <span class="kb-face" style={tint(card, icon)}>
      <span class="kb-name" style={fitted(tile.name)}>
        {tile.name}
      </span>
      <span class="kb-picture">
        <Art name={tile.name} icon={hasIcon(icon) ? icon : "card"} />
        {card && card.cost.length > 0 && <span class="kb-cost">{amounts(card.cost)}</span>}
        {tile.tag.length > 1 && <span class="kb-tag">{tile.tag}</span>}
      </span>
      <span class="kb-text">{card?.summary}</span>
      {(figures.length > 0 || tile.note) && (
        <span class="kb-foot">
          {amounts(figures)}
          {tile.note}
        </span>
      )}
    </span>
  );
}

/** A tile as a card, with whatever is attached to it. */
export function Card({ tile }: { tile: Tile }) {
  const scene = useScene();
  const card = scene.cards.get(tile.card);
  const read = card && (() => openCard(card, tile));
  const isHidden = tile.state === State.HIDDEN;
  const isPlain = !card && (isHidden || tile.name.length <= 3);
  const owner = tile.seat === undefined ? undefined : scene.drawing.seats[tile.seat];
  return (
    <div class={classes("kb-slot", isPlain && "plain")}>
      <div
        class={classes("kb-card", stateClasses(scene, tile), isHidden && tile.name && "peeked")}
        data-kin={tile.name || undefined}
        title={card && `${card.name}: ${card.text}`}
        {...touchProps(
          scene,
          tile.id,
          describe(scene, tile, figuresOf(tile, card)),
          read,
          isHidden && !tile.name,
        )}
      >
        {isHidden && !tile.name ? (
          <CardBack icon={tile.icon} count={tile.count} />
        ) : (
          <CardFace tile={tile} card={card} />
        )}
        {owner && <Crest seat={owner} />}
      </div>
      {read && scene.touchable?.has(tile.id) && (
        <button type="button" class="kb-read" aria-label={`Read ${tile.name}`} onClick={read}>
          <Icon name="info" />
        </button>
      )}
      {tile.attached.map((attached) => (
        <Token key={attached.id} tile={attached} />
      ))}
    </div>
  );
}

/** A tile as a small counter. */
export function Token({ tile }: { tile: Tile }) {
  const scene = useScene();
  const card = scene.cards.get(tile.card);
  const icon = tile.icon || card?.kind || "";
  const seats = [tile.seat, ...tile.pieces.map((piece) => piece.seat)];
  return (
    <div
      class={classes("kb-token", stateClasses(scene, tile))}
      style={fitted(tile.name)}
      data-kin={tile.name || undefined}
      title={card && `${card.name}: ${card.text}`}
      {...touchProps(scene, tile.id, describe(scene, tile), card && (() => openCard(card, tile)))}
    >
      {hasIcon(icon) && <Icon name={icon} />}
      <span>{tile.name || (tile.state === State.HIDDEN && "face down")}</span>
      {(tile.tag || tile.note) && <small>{tile.tag || tile.note}</small>}
      {tile.count !== undefined && <b>×{tile.count}</b>}
      {amounts(tile.figures)}
      {seats.map((at) => {
        const seat = at === undefined ? undefined : scene.drawing.seats[at];
        return seat && <Crest key={at} seat={seat} />;
      })}
    </div>
  );
}
