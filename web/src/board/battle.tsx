// A battle under way: at each front, the sides face each other.

import { Fragment } from "preact";
import { Card, CardBack, CardFace } from "./card";
import { Crest, seatClass } from "./crest";
import { amounts } from "./figures";
import { Icon } from "./icons";
import { Battlements } from "./row";
import { classes, useScene } from "./scene";
import { type Battle, Form, type Side, State } from "./types";

export function BattleView({ battle, isNew }: { battle: Battle; isNew: boolean }) {
  return (
    <section class={classes("kb-battle", isNew && "changed")} aria-label={battle.title}>
      <h2>
        <Icon name="battle" /> {battle.title}
      </h2>
      {battle.fronts.map((front) => (
        <div
          key={front.title}
          class={classes(
            "kb-front",
            front.active && "active",
            front.sides.length === 2 && "facing",
          )}
        >
          {front.sides.map((side, at) => (
            <Fragment key={side.seats[0]}>
              {at === 1 && front.sides.length === 2 && (
                <div class="kb-versus">
                  <Prize place={front.place} isActive={front.active} />
                  {front.title}
                </div>
              )}
              <SideView side={side} />
            </Fragment>
          ))}
        </div>
      ))}
    </section>
  );
}

/** What a front is fought over: a province with its card, if it is one. */
function Prize({ place, isActive }: { place: string; isActive: boolean }) {
  const { drawing, cards } = useScene();
  const owner = drawing.panels.find((panel) =>
    panel.rows.some(
      (row) => row.form === Form.PROVINCES && row.tiles.some(({ id }) => id === place),
    ),
  );
  const tile = owner?.rows.flatMap((row) => row.tiles).find(({ id }) => id === place);
  const swords = isActive && <Icon name="battle" />;
  if (!tile) return <>{swords}</>;
  return (
    <>
      <span class={`kb-province ${seatClass(drawing.seats[owner?.seat ?? -1])}`} aria-hidden="true">
        <Battlements isRuined={tile.state === State.LOST} />
        <span class="kb-card kb-bare">
          {tile.card ? <CardFace tile={tile} card={cards.get(tile.card)} /> : <CardBack icon="" />}
        </span>
      </span>
      {swords}
    </>
  );
}

function SideView({ side }: { side: Side }) {
  const { seats } = useScene().drawing;
  const own = side.seats.flatMap((seat) => seats[seat] ?? []);
  return (
    <div class={`kb-side ${seatClass(own[0])}`}>
      <p>
        {own.map((seat) => (
          <Crest key={seat.name} seat={seat} />
        ))}
        <span>{side.title}</span>
        {amounts(side.figures)}
      </p>
      <div class="kb-tiles" data-row={side.title}>
        {side.tiles.map((tile) => (
          <Card key={tile.id} tile={own.length > 1 ? tile : { ...tile, seat: undefined }} />
        ))}
      </div>
    </div>
  );
}
