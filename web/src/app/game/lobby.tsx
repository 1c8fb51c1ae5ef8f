// A table before play: who has come, the invitations, and the host's powers.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { Icon } from "../../board";
import { ChangeBringSchema, LeaveSchema } from "../../gen/kifu/v1/seating_pb";
import type { ManageTableRequestSchema } from "../../gen/kifu/v1/service_pb";
import { Phase } from "../../gen/kifu/v1/view_pb";
import { apiFor, retrying } from "../client/api";
import { randomText } from "../client/bytes";
import { ARBITER, type Hosting, hostings, ticketId, tickets } from "../client/storage";
import { BringField, readBring, takesBring } from "../pages/bring";
import { ask, asOptions, Button, SelectField, TextField } from "../ui/forms";
import { Emblem, Page } from "../ui/page";
import { InviteButton, openLink } from "../ui/share";
import { counted } from "../ui/text";
import { ArbiterPowers, inviteToSeat } from "./arbiter";
import type { Scene, Seated } from "./context";
import { OtherSeats } from "./more";
import { Notices } from "./notices";
import { openRules } from "./rules";

type Change = MessageInitShape<typeof ManageTableRequestSchema>["change"];

function manage({ gameId, token }: Hosting, change: Change) {
  const request = { gameId, idempotencyKey: randomText(16), change };
  return retrying(() => apiFor(gameId, token).manageTable(request));
}

function progressOf({ table }: Scene): string {
  if (table.phase === Phase.ABORTED) {
    return `This table was cancelled. ${table.cancelled?.reason ?? ""}`;
  }
  if (table.phase === Phase.SHARING)
    return "Everyone is here. Each player now adds to the shuffle.";
  const free = table.seats.filter(({ player }) => !player).length;
  return `Waiting for ${counted(free, "more player")}.`;
}

export function Lobby({ scene, title }: { scene: Scene; title: string }) {
  const { game, table, seat } = scene;
  const isOpen = table.phase !== Phase.ABORTED;
  const hosting = isOpen ? hostings.get(game.gameId) : undefined;
  const hasArbiter = table.arbiter || hosting?.invitations[ARBITER];
  const share = () =>
    openLink(
      "Share this table",
      table.open ? "Anyone with this link can take a free seat." : "This link is for spectators.",
      `/game/${game.gameId}`,
    );
  const cancel = (host: Hosting) =>
    ask(
      "Cancel the table",
      <TextField label="Reason" name="reason" />,
      (value) => manage(host, { case: "cancel", value: { reason: value("reason") } }),
      { danger: true },
    );
  return (
    <Page title={title} narrow>
      <Notices scene={scene} onDeals={() => undefined} />
      <div class="heading">
        <Emblem game={table.game} />
        <div>
          <h1>{title}</h1>
          <p role="status">{progressOf(scene)}</p>
        </div>
      </div>
      {hasArbiter && !table.arbiter && (
        <p class="warning">Invite the arbiter first: play starts once every seat is taken.</p>
      )}
      <ul class="card places">
        {[...table.seats.keys(), ...(hasArbiter ? [ARBITER] : [])].map((at) => (
          <Place key={at} scene={scene} at={at} hosting={hosting} />
        ))}
      </ul>
      <div class="menu">
        <Button onClick={() => openRules(game)}>Read the rules</Button>
        <Button onClick={share}>{table.open ? "Share this table" : "Spectator link"}</Button>
        {isOpen && seat && !seat.isArbiter && <SeatButtons scene={{ ...scene, seat }} />}
        <OtherSeats scene={scene} />
        {hosting && <Button onClick={() => cancel(hosting)}>Cancel the table</Button>}
      </div>
      {isOpen && seat?.isArbiter && <ArbiterPowers scene={{ ...scene, seat }} />}
    </Page>
  );
}

function Place({ scene, at, hosting }: { scene: Scene; at: number; hosting: Hosting | undefined }) {
  const { table, seat, bots } = scene;
  const place = table.seats[at];
  const player = place ? place.player : table.arbiter;
  const label = place ? `seat ${at}` : "the arbiter";
  const invitation = hosting?.invitations[at];
  const openSeat = table.open && place && table.phase === Phase.JOINING;
  const way = invitation ?? (openSeat ? `/game/${table.gameId}/join/${at}` : "");
  const note = [at === seat?.number && "you", place?.bot && "bot", !place && "arbiter"];
  const seatBot = (host: Hosting) =>
    ask("Seat a bot", <SelectField label="Bot" name="bot" options={asOptions(bots)} />, (value) =>
      manage(host, { case: "seatBot", value: { seat: at, bot: value("bot") } }),
    );
  const remove = (host: Hosting) =>
    ask(
      "Remove the player",
      `${player?.name} cannot come back to this table.`,
      async () => {
        const { invitation } = await manage(host, { case: "remove", value: { seat: at } });
        hostings.set(host.gameId, {
          ...host,
          invitations: { ...host.invitations, [at]: invitation },
        });
      },
      { danger: true },
    );
  return (
    <li class={player ? "taken" : ""}>
      <span class="number">{place ? at : <Icon name="law" />}</span>
      <span class="who">
        {player ? <bdi>{player.name}</bdi> : "Free"}{" "}
        <small>{note.filter(Boolean).join(", ")}</small>
        {table.phase === Phase.SHARING && place?.owesShare && <small> must open the game</small>}
      </span>
      {!player && invitation && <InviteButton invitation={invitation} to={label} />}
      {!player && hosting && place && <Button onClick={() => seatBot(hosting)}>Bot</Button>}
      {!player && way && !seat && (
        <a class="button primary" href={`#${way}`}>
          Sit
        </a>
      )}
      {player && hosting && place && at !== seat?.number && (
        <Button onClick={() => remove(hosting)}>Remove</Button>
      )}
    </li>
  );
}

function SeatButtons({ scene: { seat, table, rules } }: { scene: Seated }) {
  const leave = () =>
    ask("Leave the table", "Your seat will be free again.", async () => {
      await seat.do(LeaveSchema);
      tickets.delete(ticketId(seat.ticket));
    });
  const change = () =>
    ask("Change clan or deck", rules && <BringField rules={rules} />, async (value) =>
      seat.do(ChangeBringSchema, { bring: await readBring(table.gameId, value) }),
    );
  return (
    <>
      {rules && takesBring(rules) && <Button onClick={change}>Change clan or deck</Button>}
      <Button onClick={() => inviteToSeat(seat, seat.number, false)}>Link a device</Button>
      <Button onClick={leave}>Leave the table</Button>
    </>
  );
}
