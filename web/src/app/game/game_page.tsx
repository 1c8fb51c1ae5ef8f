// A game's page: it follows the game as the browser's seat, and shows the lobby, the play or the past.

import { useEffect, useMemo } from "preact/hooks";
import { cardsByName } from "../../board";
import { Motion } from "../../gen/kifu/v1/seating_pb";
import type { Table } from "../../gen/kifu/v1/view_pb";
import { messageOf, reasonOf } from "../client/api";
import { sameBytes } from "../client/bytes";
import { openSeat } from "../client/invitations";
import {
  chosenTicket,
  join,
  publicKeyOf,
  reclaimSeat,
  recoverTicket,
  seatOf,
} from "../client/joining";
import { isOver, LiveGame } from "../client/live_game";
import { Seat } from "../client/seat";
import { ARBITER, ownPlayers, type Ticket, ticketId, tickets } from "../client/storage";
import { Button, Problem } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Page, useCatalog } from "../ui/page";
import { attempt } from "../ui/toast";
import type { Scene } from "./context";
import { Lobby } from "./lobby";
import { Banner } from "./notices";
import { PastSeat } from "./past_seat";
import { Play } from "./play";
import { Review } from "./review";
import { rulesOf } from "./rules";

interface Props {
  gameId: string;
  /** The step to show in the replay, if that is wanted. */
  step?: number | undefined;
}

export function GamePage(props: Props) {
  const ticket = chosenTicket(props.gameId);
  return <Followed key={`${props.gameId}/${ticket?.token}`} {...props} ticket={ticket} />;
}

function Followed({ gameId, step, ticket }: Props & { ticket: Ticket | undefined }) {
  const game = useMemo(() => new LiveGame(gameId, ticket), []);
  const seat = useMemo(() => ticket && new Seat(game, ticket), []);
  const { bots, titleOf } = useCatalog();
  const rules = useFetched(() => rulesOf(game), []).value;
  const cards = useMemo(() => cardsByName(rules?.cards ?? []), [rules]);
  const [view, failure] = [game.view.value, game.failure.value];
  const table = view?.table;

  useEffect(() => {
    game.open();
    return () => game.close();
  }, []);
  useEffect(() => void (seat && attempt(() => seat.resend())), [game.isConnected.value]);
  useEffect(() => {
    if (view) void seat?.showShare(view);
    if (table && !seat)
      for (const { seat } of tickets.all(`${gameId}/`)) recoverTicket(table, seat);
  }, [view]);
  useEffect(() => {
    if (!ticket || reasonOf(failure) !== "BAD_TOKEN") return;
    // The share of the seed stays, since the key may still sign for the seat.
    tickets.set(ticketId(ticket), { ...ticket, joined: false, token: "" });
  }, [failure]);

  if (failure || !view || !table) {
    return (
      <Page title="" narrow>
        <h1>{failure ? "This game cannot be opened" : "Opening the game…"}</h1>
        <Problem text={failure ? messageOf(failure) : ""} />
        {!game.isConnected.value && <p>The server cannot be reached. Trying again…</p>}
      </Page>
    );
  }
  const scene: Scene = { game, view, table, rules, cards, bots, seat };
  const Shown = view.board ? Play : Lobby;
  return (
    <>
      {!seat && isOver(table) && <PastSeat table={table} />}
      {!seat && step === undefined && <WayIn table={table} />}
      {step === undefined ? (
        <Shown scene={scene} title={titleOf(table.game)} />
      ) : (
        <Review scene={scene} step={step} />
      )}
    </>
  );
}

/** Offers a spectator the seat that one of its keys signs for, or the arbiter's agreed place. */
function WayIn({ table }: { table: Table }) {
  const poll = table.polls.find(({ motion, carried }) => motion === Motion.ARBITER && carried);
  for (const player of ownPlayers()) {
    const seat = seatOf(table, player);
    const { nominee } = poll ?? {};
    const isNominee = nominee && sameBytes(nominee.key, publicKeyOf(player));
    if (seat === undefined ? !isNominee : seat === ARBITER) continue;
    const enter = () =>
      seat === undefined
        ? join(openSeat(table.gameId, ARBITER), { ...player, name: nominee?.name ?? "" })
        : reclaimSeat(table.gameId, seat, player);
    return (
      <Banner kind="news" icon="flag">
        <p>
          <bdi>{player.name}</bdi>,{" "}
          {isNominee ? "the players want you as their arbiter." : "you have a seat in this game."}
        </p>
        <Button onClick={enter}>{isNominee ? "Accept" : "Play on this device"}</Button>
      </Banner>
    );
  }
  return null;
}
