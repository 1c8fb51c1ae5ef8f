// What must not be missed: failed checks, a lost connection, motions, and news that stays until seen.

import type { ComponentChildren } from "preact";
import { Icon, linesOf } from "../../board";
import {
  BetrayalCardPlayedSchema,
  RuledSchema,
  TermBrokenSchema,
} from "../../gen/kifu/v1/deals_pb";
import * as seating from "../../gen/kifu/v1/seating_pb";
import type { Table_Poll, Update } from "../../gen/kifu/v1/view_pb";
import { unpackAll } from "../client/commands";
import { isOver } from "../client/live_game";
import { alerts, seenNotices, type Ticket, ticketId, tickets } from "../client/storage";
import { ask, Button } from "../ui/forms";
import { counted, listed } from "../ui/text";
import { type Scene, type Seated, seatName, Told } from "./context";
import { downloadReceipts } from "./files";

export function Banner(props: { kind: string; icon: string; children: ComponentChildren }) {
  return (
    <div class={`banner ${props.kind}`} role="alert">
      <Icon name={props.icon} />
      {props.children}
    </div>
  );
}

export function Notices({ scene, onDeals }: { scene: Scene; onDeals: () => void }) {
  const { game, seat, table } = scene;
  const failed = alerts.get(game.gameId) ?? [];
  const unsent = seat?.unsent.length ?? 0;
  return (
    <div class="notices">
      {failed.length > 0 && (
        <Banner kind="bad tampered" icon="betrayal">
          <details>
            <summary>
              <b>Do not trust this game.</b> {failed[0]}
            </summary>
            {failed.slice(1).map((problem) => (
              <p key={problem}>{problem}</p>
            ))}
            <p>Your receipts are the evidence. Give them to the arbiter.</p>
            <Button onClick={() => downloadReceipts(game)}>Download receipts</Button>
          </details>
        </Banner>
      )}
      {!game.isConnected.value && (
        <Banner kind="offline" icon="waiting">
          <p>Reconnecting… {unsent > 0 && `${counted(unsent, "action")} will then be sent.`}</p>
        </Banner>
      )}
      {seat &&
        !isOver(table) &&
        table.polls.map((poll) => (
          <Poll key={poll.motion} scene={{ ...scene, seat }} poll={poll} />
        ))}
      {seat && <News scene={{ ...scene, seat }} onDeals={onDeals} />}
      {tickets
        .all(`${game.gameId}/`)
        .filter(({ token }) => !token)
        .map((ticket) => (
          <LostSeat key={ticket.seat} scene={scene} ticket={ticket} />
        ))}
    </div>
  );
}

const SEAT_LOSSES = [
  seating.EjectedSchema,
  seating.SeatTakenOverSchema,
  seating.SeatVacatedSchema,
  seating.TokenReplacedSchema,
];

/** Says why the server no longer takes a ticket's token. */
function LostSeat({ scene, ticket }: { scene: Scene; ticket: Ticket }) {
  const cause = scene.game.updates.value.findLast(({ facts }) =>
    SEAT_LOSSES.some((schema) => unpackAll(schema, facts).some(({ seat }) => seat === ticket.seat)),
  );
  const [id, step] = [ticketId(ticket), cause?.step ?? 0];
  const seen = seenNotices.get(id) ?? [];
  if (seen.includes(step)) return null;
  return (
    <Banner kind="news" icon="flag">
      <p>
        <b>This browser no longer holds that seat.</b>{" "}
        <Told scene={scene} text={cause?.story[0] ?? ""} />
      </p>
      <Button onClick={() => seenNotices.set(id, [...seen, step])}>Got it</Button>
    </Banner>
  );
}

function Poll({ scene, poll }: { scene: Seated; poll: Table_Poll }) {
  const { seat } = scene;
  const { motion, agreed, nominee, carried } = poll;
  if (carried || seat.isArbiter) return null;
  const what = {
    [seating.Motion.UNSPECIFIED]: "something",
    [seating.Motion.DRAW]: "a draw",
    [seating.Motion.PAUSE]: "a pause",
    [seating.Motion.RESUME]: "playing on",
    [seating.Motion.ARBITER]: `${nominee?.name} as the arbiter`,
  }[motion];
  const agree = () =>
    ask("Agree", `You agree to ${what}.`, () => seat.do(seating.VoteSchema, { motion, nominee }));
  const hasAgreed = agreed.includes(seat.number);
  return (
    <Banner kind="news" icon="flag">
      <p>
        {listed(agreed.map((at) => seatName(scene, at)))} proposed {what}.
      </p>
      {!hasAgreed && <Button onClick={agree}>Agree</Button>}
      <Button onClick={() => seat.do(seating.VoteSchema, { motion, decline: true })}>
        {hasAgreed ? "Take back" : "Refuse"}
      </Button>
    </Banner>
  );
}

interface Item {
  step: number;
  kind: "betrayal" | "arbiter" | "offer" | "dispute";
  text: string;
}

const ICONS = { betrayal: "betrayal", arbiter: "law", offer: "deal", dispute: "law" };
const ARBITERS_WORDS = [
  seating.AnnouncedSchema,
  seating.SeatAskedSchema,
  seating.PenalisedSchema,
  seating.EjectedSchema,
  seating.UnsealedSchema,
  RuledSchema,
];

function newsIn(update: Update, own: number): Item[] {
  const { step, facts, story } = update;
  const isBetrayed =
    unpackAll(TermBrokenSchema, facts).some(({ judgement }) => judgement?.term?.creditor === own) ||
    unpackAll(BetrayalCardPlayedSchema, facts).some(({ victim }) => victim === own);
  if (isBetrayed) {
    const told = linesOf(update).filter(({ mark }) => mark === "betrayal");
    return [{ step, kind: "betrayal", text: told.map(({ text }) => text).join(" ") }];
  }
  const wanted = own < 0 ? [seating.ArbiterToldSchema] : ARBITERS_WORDS;
  const isHeard = wanted.some((schema) => unpackAll(schema, facts).length > 0);
  return isHeard ? [{ step, kind: "arbiter", text: story.join(" ") }] : [];
}

const knownNews = new WeakMap<Update, Item[]>();

function newsFor(scene: Seated): Item[] {
  const { game, view, seat } = scene;
  const told = game.updates.value.flatMap((update) => {
    const items = knownNews.get(update) ?? newsIn(update, seat.number);
    knownNews.set(update, items);
    return items;
  });
  const offers = (view.dealings?.offers ?? [])
    .filter(({ awaiting }) => awaiting.includes(seat.number))
    .map(({ deal, parties, text }): Item => {
      const from = seatName(scene, parties[0] ?? 0);
      return { step: deal, kind: "offer", text: `${from} offers you a deal. ${text}` };
    });
  const disputes = (seat.isArbiter ? (view.dealings?.disputes ?? []) : []).map(
    ({ dispute, seat: from }): Item => {
      return {
        step: dispute,
        kind: "dispute",
        text: `${seatName(scene, from)} asks for a ruling.`,
      };
    },
  );
  return [...told, ...offers, ...disputes];
}

function News({ scene, onDeals }: { scene: Seated; onDeals: () => void }) {
  const id = ticketId(scene.seat.ticket);
  const seen = seenNotices.get(id) ?? [];
  const [item, ...rest] = newsFor(scene).filter(({ step }) => !seen.includes(step));
  if (!item) return null;
  const isOpen = item.kind === "offer" || item.kind === "dispute";
  const see = () => {
    seenNotices.set(id, [...seen, item.step]);
    if (isOpen) onDeals();
  };
  return (
    <Banner kind={item.kind === "betrayal" ? "bad" : "news"} icon={ICONS[item.kind]}>
      <p class={isOpen ? "brief" : ""}>
        {item.kind === "betrayal" && <b>You were betrayed. </b>}
        {isOpen ? item.text : <Told scene={scene} text={item.text} />}
      </p>
      {rest.length > 0 && <small>+{rest.length}</small>}
      <Button key={item.step} onClick={see}>
        {isOpen ? "See it" : "Got it"}
      </Button>
    </Banner>
  );
}
