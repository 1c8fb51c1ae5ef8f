// A whole board: the scoreboard, what is announced, the shared panels and each seat's.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { BattleView } from "./battle";
import { changedTiles, figureChanges, isLaidOut } from "./changes";
import { Crest, seatClass } from "./crest";
import { Amount } from "./figures";
import { Icon } from "./icons";
import { animate, measure, prefersStillness, type Spots } from "./motion";
import { isCentrepiece, RowView } from "./row";
import { classes, SceneContext, useScene } from "./scene";
import { Scoreboard } from "./scoreboard";
import { Sentence } from "./sentence";
import { type BoardProps, type Drawing, Form, type Line, type Panel } from "./types";

export function Board(props: BoardProps) {
  const { drawing, previous, lines } = props;
  const changed = useMemo(() => changedTiles(previous, drawing), [previous, drawing]);
  const root = useMotion(drawing, isLaidOut(previous));
  const shown = drawing.panels.filter((panel) => panel.seat !== undefined || !isEmpty(panel));
  const centre = shown.filter(
    (panel) => panel.seat === undefined && panel.rows.some(isCentrepiece),
  );
  const shared = shown.filter((panel) => panel.seat === undefined && !centre.includes(panel));
  const isOwn = (panel: Panel) => Number(panel.seat === drawing.viewer);
  const seated = shown
    .filter((panel) => panel.seat !== undefined)
    .sort((a, b) => isOwn(b) - isOwn(a));
  const views = (panels: Panel[]) =>
    panels.map((panel) => <PanelView key={panel.title} panel={panel} />);
  return (
    <SceneContext.Provider value={{ ...props, changed }}>
      <div class="kb-board" ref={root}>
        <Scoreboard />
        <div class={classes("kb-table", centre.length > 0 && "centred")}>
          <div class="kb-middle">
            {views(centre)}
            <div class="kb-events">
              {lines && <Announcement lines={lines} />}
              {drawing.battles.map((battle) => (
                <BattleView
                  key={battle.title}
                  battle={battle}
                  isNew={
                    isLaidOut(previous) &&
                    !previous.battles.some(({ title }) => title === battle.title)
                  }
                />
              ))}
            </div>
            {views(shared)}
          </div>
          <div class="kb-seats">{views(seated)}</div>
        </div>
      </div>
    </SceneContext.Provider>
  );
}

const isEmpty = (panel: Panel) =>
  !panel.note && !panel.figures.length && panel.rows.every((row) => !row.tiles.length);

/** Measures the board before a new drawing replaces it, and animates the difference after. */
function useMotion(drawing: Drawing, isWanted: boolean) {
  const root = useRef<HTMLDivElement>(null);
  const before = useMemo<Spots | undefined>(
    () => (root.current && isWanted && !prefersStillness() ? measure(root.current) : undefined),
    [drawing],
  );
  useLayoutEffect(() => {
    if (before && root.current) animate(before, measure(root.current));
  }, [before]);
  return root;
}

/** A betrayal, or else the outcome of a battle or the like. */
function Announcement({ lines }: { lines: readonly Line[] }) {
  const { drawing } = useScene();
  const [dismissed, dismiss] = useState("");
  const marked = (mark: string) => lines.filter((line) => line.mark === mark && line.weight > 1);
  const betrayals = marked("betrayal");
  const told = [...betrayals, ...marked("outcome")].slice(0, 3);
  const key = told.map((line) => line.text).join();
  if (!told.length || key === dismissed || (drawing.outcome && !betrayals.length)) return null;
  return (
    <div
      key={key}
      class={classes("kb-announcement changed", betrayals.length > 0 && "betrayal")}
      role="status"
    >
      <Icon name={betrayals.length ? "betrayal" : "flag"} />
      <div>
        {betrayals.length > 0 && <strong>Betrayal</strong>}
        {told.map((line) => (
          <p key={line.text}>
            <Sentence text={line.text} seats={drawing.seats} />
          </p>
        ))}
      </div>
      <button type="button" aria-label="Dismiss" onClick={() => dismiss(key)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

function PanelView({ panel }: { panel: Panel }) {
  const { drawing, previous } = useScene();
  const seat = panel.seat === undefined ? undefined : drawing.seats[panel.seat];
  const isOwn = seat !== undefined && panel.seat === drawing.viewer;
  const changes = figureChanges(previous, panel);
  const isCentre = !seat && panel.rows.some(isCentrepiece);
  const rows = panel.rows.toSorted(
    (a, b) => Number(a.form === Form.PILE) - Number(b.form === Form.PILE),
  );
  return (
    <section
      class={classes(
        "kb-panel",
        seat ? `seated ${seatClass(seat)}` : "shared",
        isCentre && "centre",
        isOwn && "own",
        seat?.out && "out",
        seat?.waiting && "waiting",
      )}
      aria-label={panel.title}
    >
      <div class={isCentre && !panel.figures.length ? "visually-hidden" : "kb-head"}>
        {seat && <Crest seat={seat} />}
        <h2>{panel.title}</h2>
        {seat && <bdi>{seat.player}</bdi>}
        {panel.note && <small>{panel.note}</small>}
        <span class="kb-figures">
          {panel.figures.map((figure) => (
            <Amount
              key={figure.label}
              figure={figure}
              spelled
              change={changes.find(({ label }) => label === figure.label)?.value}
            />
          ))}
        </span>
      </div>
      <div class="kb-rows">
        {rows.map((row) => (
          <RowView key={row.title} row={row} />
        ))}
      </div>
    </section>
  );
}
