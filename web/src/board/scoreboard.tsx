// The strip above the board: how the game stands, who leads, and whose move it is.

import { figureChanges, isLaidOut, signed } from "./changes";
import { Crest, seatClass } from "./crest";
import { amounts } from "./figures";
import { hasIcon, Icon } from "./icons";
import { openLegend } from "./legend";
import { classes, touchProps, useScene } from "./scene";
import { type Seat, seatId } from "./types";

export function Scoreboard() {
  const { drawing, cards } = useScene();
  const waited = drawing.seats.filter((seat) => seat.waiting);
  const isAll = waited.length > 1 && waited.length === drawing.seats.length;
  const who = isAll ? "Everyone" : waited.map((seat) => seat.name).join(", ");
  const isSameTask = waited.every((seat) => seat.waiting === waited[0]?.waiting);
  return (
    <div class="kb-scoreboard">
      <div class={classes("kb-status", drawing.outcome && "over")}>
        {drawing.outcome ? (
          <p>
            <Icon name="trophy" /> <b>{drawing.outcome}</b>
          </p>
        ) : (
          <p>
            <b>{drawing.status}</b> {who && `${who} to ${isSameTask ? waited[0]?.waiting : "move"}`}
          </p>
        )}
        <button type="button" onClick={() => openLegend(drawing, cards)}>
          Legend
        </button>
      </div>
      <div class="kb-plates" data-seats={drawing.seats.length}>
        {drawing.seats.map((seat, at) => (
          <Plate key={seat.name} seat={seat} at={at} />
        ))}
      </div>
    </div>
  );
}

function Plate({ seat, at }: { seat: Seat; at: number }) {
  const scene = useScene();
  const { drawing, previous } = scene;
  const id = seatId(at);
  const panel = drawing.panels.find((each) => each.seat === at);
  const gain = isLaidOut(previous) ? seat.score - (previous.seats[at]?.score ?? seat.score) : 0;
  const changes = [
    ...(gain ? [{ label: drawing.unit, icon: drawing.unit, value: signed(gain) }] : []),
    ...(panel ? figureChanges(previous, panel) : []).filter(({ label }) => label !== drawing.unit),
  ];
  const label = [
    seat.name,
    seat.player,
    drawing.viewer === at && "you",
    `${seat.score} ${drawing.unit}`,
    seat.leads && "leads",
    seat.won && "won",
    seat.out && "out",
    seat.waiting && `to ${seat.waiting}`,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <div
      class={classes(
        "kb-plate",
        seatClass(seat),
        seat.waiting && "waiting",
        seat.won && "won",
        seat.out && "out",
        scene.touchable?.has(id) && "touchable",
        scene.picked?.has(id) && "picked",
      )}
      title={label}
      {...touchProps(scene, id, label)}
    >
      <Crest seat={seat} />
      <span class="kb-who">
        <b>{seat.name}</b> <bdi>{seat.player}</bdi>
      </span>
      <span class="kb-score">
        {seat.score}
        {hasIcon(drawing.unit) && <Icon name={drawing.unit} />}
      </span>
      <span class="kb-honours">
        {(seat.won || seat.leads) && <Icon name={seat.won ? "trophy" : "crown"} />}
        {seat.waiting && <Icon name="waiting" />}
      </span>
      {changes.length > 0 && <span class="kb-gains">{amounts(changes)}</span>}
    </div>
  );
}
