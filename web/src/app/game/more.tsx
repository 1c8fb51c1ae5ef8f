// All else that can be done at a table.

import * as seating from "../../gen/kifu/v1/seating_pb";
import { Phase } from "../../gen/kifu/v1/view_pb";
import { unhex } from "../client/bytes";
import { chooseSeat } from "../client/joining";
import { tickets } from "../client/storage";
import { ask, asOptions, Button, Field, SelectField, TextField } from "../ui/forms";
import { openLink } from "../ui/share";
import { ArbiterPowers, inviteToSeat } from "./arbiter";
import { replayHref, type Scene, type Seated, seatName } from "./context";
import { openDispute } from "./deals";
import { downloadReceipts, downloadRecord } from "./files";
import { Orders } from "./orders";
import { openRules } from "./rules";

export function MorePane({ scene }: { scene: Scene }) {
  const { game, seat, table, view } = scene;
  const share = () =>
    openLink("Watch this game", "Spectators see no secrets.", `/game/${game.gameId}`);
  const options = Object.entries(table.options).filter(([, value]) => value !== "none");
  const isPlaying = table.phase === Phase.PLAYING && !table.seats[seat?.number ?? -1]?.resigned;
  return (
    <div class="pane-body stack loose">
      {seat?.isArbiter && <ArbiterPowers scene={{ ...scene, seat }} />}
      {seat && !seat.isArbiter && isPlaying && <Orders scene={{ ...scene, seat }} />}
      {seat && !seat.isArbiter && <SeatPowers scene={{ ...scene, seat }} isPlaying={isPlaying} />}
      <section class="stack" aria-label="This game">
        <h3>This game</h3>
        <div class="menu">
          <Button onClick={() => openRules(game)}>Rules</Button>
          <a class="button" href={replayHref(game.gameId, view.step)}>
            Replay and audit
          </a>
          <Button onClick={share}>Spectator link</Button>
          <Button onClick={() => downloadRecord(game)}>Download the record</Button>
          {seat && <Button onClick={() => downloadReceipts(game)}>Download receipts</Button>}
          <OtherSeats scene={scene} />
        </div>
        <p class="aside" data-checked={game.check.length.value === view.step + 1}>
          This browser has checked {game.check.length} of {view.step + 1} steps.
        </p>
        <p class="aside">
          {options
            .map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`)
            .sort()
            .join(" · ")}
        </p>
      </section>
    </div>
  );
}

/** Buttons that change to the browser's other seats at this table. */
export function OtherSeats({ scene }: { scene: Scene }) {
  const held = tickets.all(`${scene.game.gameId}/`);
  return (
    <>
      {held
        .filter(({ seat, joined }) => joined && seat !== scene.seat?.number)
        .map((ticket) => (
          <Button
            key={ticket.seat}
            onClick={() => {
              chooseSeat(ticket);
              location.reload();
            }}
          >
            Change to {ticket.name}: {seatName(scene, ticket.seat)}
          </Button>
        ))}
    </>
  );
}

function SeatPowers({ scene, isPlaying }: { scene: Seated; isPlaying: boolean }) {
  const { seat, table, bots } = scene;
  const propose = (title: string, motion: seating.Motion) =>
    ask(title, "It takes every player's agreement.", () => seat.do(seating.VoteSchema, { motion }));
  const handToBot = () =>
    ask(
      "Let a bot play for me",
      <>
        <p>You can take your seat back at any time.</p>
        <SelectField label="Bot" name="bot" options={asOptions(bots)} />
      </>,
      (value) => seat.do(seating.HandToBotSchema, { seat: seat.number, bot: value("bot") }),
    );
  const resign = () =>
    ask(
      "Resign",
      "You can no longer win, and this cannot be undone.",
      () => seat.do(seating.ResignSchema),
      {
        danger: true,
      },
    );
  const nominate = () =>
    ask(
      "Propose an arbiter",
      <>
        <p>Once all agree, they open this game's link and take the place.</p>
        <TextField label="Their name" name="name" />
        <Field label="Their public key" help="It is on their Keys page.">
          <input name="key" required pattern="\s*[0-9a-f]{64}\s*" autocomplete="off" />
        </Field>
      </>,
      (value) => {
        const nominee = { name: value("name"), key: unhex(value("key")) };
        return seat.do(seating.VoteSchema, { motion: seating.Motion.ARBITER, nominee });
      },
    );
  const handOver = () =>
    ask("Give my seat away", "You get a link. You play on until someone uses it.", () =>
      inviteToSeat(seat, seat.number, true),
    );
  return (
    <section class="stack" aria-label="Your seat">
      <h3>Your seat</h3>
      <div class="menu">
        {isPlaying && (
          <>
            <Button onClick={() => inviteToSeat(seat, seat.number, false)}>Link a device</Button>
            {!table.seats[seat.number]?.bot && <Button onClick={handToBot}>Let a bot play</Button>}
            {!table.paused && (
              <Button onClick={() => propose("Propose a pause", seating.Motion.PAUSE)}>
                Propose a pause
              </Button>
            )}
            <Button onClick={() => propose("Propose a draw", seating.Motion.DRAW)}>
              Propose a draw
            </Button>
            <Button onClick={handOver}>Give my seat away</Button>
            <Button onClick={resign}>Resign</Button>
          </>
        )}
        <Button onClick={() => openDispute(scene)}>Raise a dispute</Button>
        {!table.arbiter && <Button onClick={nominate}>Propose an arbiter</Button>}
      </div>
    </section>
  );
}
