// A game in play: the board, the move panel and the panes. A phone shows one of them at a time.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board, Icon, linesOf } from "../../board";
import type { Prompt } from "../../gen/kifu/v1/view_pb";
import { isOver } from "../client/live_game";
import { TopBar, useTitle } from "../ui/page";
import { AuditPane } from "./audit";
import { type Scene, SeatCrest, Told } from "./context";
import { DealsPane } from "./deals";
import { MorePane } from "./more";
import { MovePanel } from "./move_panel";
import { Notices } from "./notices";
import { NOTHING_PICKED, type Picking, pickedIds, touch, touchableIds } from "./picking";
import { StatusPanel } from "./status_panel";
import { TalkPane, talkIn } from "./talk";

const ICONS = { Board: "region", Talk: "talk", Deals: "deal", Audit: "law", More: "info" };
type Tab = keyof typeof ICONS;

/** The prompt that the viewer can answer now. */
function openPrompt({ view, table, seat }: Scene): Prompt | undefined {
  const { prompt } = view;
  if (!prompt || !seat || table.paused || table.seats[seat.number]?.bot) return undefined;
  return seat.hasAnswered(prompt.id) ? undefined : prompt;
}

export function Play({ scene, title }: { scene: Scene; title: string }) {
  const { game, view, seat, cards } = scene;
  const prompt = openPrompt(scene);
  const [tab, setTab] = useState<Tab>("Board");
  // A deal can take choices away from a prompt, and then their places change.
  const asked = `${prompt?.id}/${prompt?.choices.length}/${prompt?.selection?.items.length}`;
  const [picked, setPicked] = useState({ asked, picking: NOTHING_PICKED });
  const picking = picked.asked === asked ? picked.picking : NOTHING_PICKED;
  const onPick = (to: Picking) => setPicked({ asked, picking: to });
  const change = game.change.value;
  // The board is the costly part to draw, and most changes of the page leave it alone.
  const board = useMemo(
    () =>
      view.drawing && (
        <Board
          drawing={view.drawing}
          {...change}
          cards={cards}
          touchable={prompt && touchableIds(prompt, picking)}
          picked={prompt && pickedIds(prompt, picking)}
          onTouch={(id) => prompt && onPick(touch(prompt, picking, id))}
        />
      ),
    [view, change, cards, prompt, picking],
  );
  const stage = useRef<HTMLElement>(null);
  useTitle(prompt ? `Your move · ${title}` : title);
  useLayoutEffect(() => {
    if (stage.current) showTouchable(stage.current);
  }, [asked, picking.touched.join(), tab]);

  return (
    <div
      class="game"
      data-tab={tab}
      data-moves={Boolean(seat && !seat.isArbiter && !isOver(scene.table))}
    >
      <TopBar>
        <h1>{title}</h1>
        <span class="identity">
          {seat && <SeatCrest scene={scene} seat={seat.number} />}{" "}
          <bdi>{seat ? seat.ticket.name : "Watching"}</bdi>
          {seat?.isArbiter && ", arbiter"}
        </span>
      </TopBar>
      <main>
        <Notices scene={scene} onDeals={() => setTab("Deals")} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
        <section class="stage" aria-label="Board" tabIndex={0} ref={stage}>
          {board}
        </section>
        <LatestLine scene={scene} />
        {prompt && seat ? (
          <MovePanel
            key={prompt.id}
            scene={{ ...scene, seat }}
            prompt={prompt}
            picking={picking}
            onPick={onPick}
          />
        ) : (
          <StatusPanel scene={scene} />
        )}
        <Tabs scene={scene} tab={tab} isAsked={Boolean(prompt)} onTab={setTab} />
        <section class="pane" aria-label={tab === "Board" ? "Talk" : tab}>
          {(tab === "Board" || tab === "Talk") && <TalkPane scene={scene} />}
          {tab === "Deals" && <DealsPane scene={scene} />}
          {tab === "Audit" && <AuditPane scene={scene} />}
          {tab === "More" && <MorePane scene={scene} />}
        </section>
      </main>
    </div>
  );
}

/** Scrolls to the first thing that can be touched, unless one is in view. */
function showTouchable(stage: HTMLElement) {
  const view = stage.getBoundingClientRect();
  const top = stage.querySelector(".kb-scoreboard")?.getBoundingClientRect().bottom ?? view.top;
  const boxes = [...stage.querySelectorAll(".kb-table .touchable:not(.picked)")].map((each) =>
    each.getBoundingClientRect(),
  );
  const [first] = boxes;
  if (!first || boxes.some((box) => box.top >= top && box.bottom <= view.bottom)) return;
  stage.scrollTop += Math.min(first.top - top - 8, first.bottom - view.bottom + 24);
}

/** The story's last sentence, for a phone, where the story is behind a tab. */
function LatestLine({ scene }: { scene: Scene }) {
  const lines = scene.game.updates.value.slice(-20).flatMap(linesOf);
  const text = lines.findLast(({ weight, mark }) => weight > 0 && mark !== "turn")?.text ?? "";
  return (
    <p class="latest">
      <Told scene={scene} text={text} />
    </p>
  );
}

function Tabs(props: { scene: Scene; tab: Tab; isAsked: boolean; onTab: (tab: Tab) => void }) {
  const { scene, tab, isAsked, onTab } = props;
  const { game, view, seat } = scene;
  const updates = game.updates.value;
  const readSteps = useRef(updates.findLastIndex((update) => update.seat === seat?.number) + 1);
  const log = document.querySelector<HTMLElement>(".log");
  if (tab === "Talk" || log?.offsetParent) readSteps.current = updates.length;
  const unread = useMemo(
    () => updates.slice(readSteps.current).flatMap(talkIn).length,
    [updates, readSteps.current],
  );
  const { offers = [], disputes = [] } = view.dealings ?? {};
  const toAnswer = seat?.isArbiter
    ? disputes
    : offers.filter(({ awaiting }) => seat && awaiting.includes(seat.number));
  const isPaused = scene.table.paused && !isOver(scene.table);
  const state = isPaused ? "Paused" : isAsked ? "Your move" : "";
  const badges: Partial<Record<Tab, string | number>> = {
    Board: tab === "Board" ? "" : state,
    Talk: unread,
    Deals: toAnswer.length,
  };
  const tabs = (Object.keys(ICONS) as Tab[]).filter((it) => it !== "Audit" || seat?.isArbiter);
  return (
    <nav class="tabs" aria-label="Panes">
      {tabs.map((each) => (
        <button
          key={each}
          type="button"
          data-tab={each}
          aria-pressed={each === tab}
          onClick={() => onTab(each)}
        >
          <Icon name={ICONS[each]} /> {each}
          {badges[each] ? <span class="badge">{badges[each]}</span> : null}
        </button>
      ))}
    </nav>
  );
}
