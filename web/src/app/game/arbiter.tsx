// The arbiter's powers.

import { RulingSchema, Verdict } from "../../gen/kifu/v1/deals_pb";
import * as seating from "../../gen/kifu/v1/seating_pb";
import { Phase } from "../../gen/kifu/v1/view_pb";
import { unpackAll } from "../client/commands";
import { newInvitation } from "../client/invitations";
import { isOver } from "../client/live_game";
import { wholeAudit } from "../client/paging";
import type { Seat } from "../client/seat";
import {
  ask,
  asOptions,
  Button,
  Check,
  NumberField,
  type Options,
  SelectField,
  TextField,
} from "../ui/forms";
import { openLink } from "../ui/share";
import { otherSeats, type Scene, type Seated, seatName } from "./context";

const VERDICTS: Options = [Verdict.KEPT, Verdict.BROKEN, Verdict.EXCUSED].map((verdict) => [
  verdict,
  Verdict[verdict].toLowerCase(),
]);

/** Asks for a ruling. It can close a dispute, and set the verdict of a term that the arbiter sees. */
export async function openRuling(seat: Seat, { dispute = 0, deal = 0 }) {
  const { api, gameId, view } = seat.game;
  const audit = await wholeAudit(api, { gameId, deal: deal || undefined });
  const terms: Options = audit.deals.flatMap(({ id, terms }) =>
    terms.map(({ number, text, verdict }) => [`${id}.${number}`, `${id}: ${text} (${verdict})`]),
  );
  ask(
    dispute ? `Rule on dispute ${dispute}` : "Make a ruling",
    <>
      <TextField label="The ruling, which everyone sees" name="text" />
      {terms.length > 0 ? (
        <>
          <SelectField
            label="Set a verdict on"
            name="term"
            options={[["0.0", "No term"], ...terms]}
          />
          <SelectField label="Verdict" name="verdict" options={VERDICTS} />
        </>
      ) : (
        <p class="aside">To set a verdict on a private deal, unseal the game first.</p>
      )}
      {view.value?.table?.phase === Phase.FINISHED && <Check name="void" label="Void the result" />}
    </>,
    (value) => {
      const [deal = 0, number = 0] = value("term").split(".").map(Number);
      const verdict = deal ? Number(value("verdict")) : Verdict.UNSPECIFIED;
      const ruling = { text: value("text"), void: value("void") !== "" };
      return seat.do(RulingSchema, { ...ruling, dispute, deal, number, verdict });
    },
    { submit: "Give the ruling" },
  );
}

export const openUnseal = (seat: Seat, done?: () => void) =>
  ask("Unseal the game", "You will see every secret so far. The players are told.", () =>
    seat.do(seating.UnsealSchema).then(done),
  );

/** Makes a one-time invitation to a seat that is held, and shows its link. */
export async function inviteToSeat(seat: Seat, to: number, takeover: boolean) {
  const { text, action } = newInvitation(seat.ticket, to, takeover);
  await seat.act(action);
  const forDevice = seat.isArbiter
    ? "Send this to that player alone. It works once, and whoever opens it can play the seat."
    : "Open this on your other device. It works once, and whoever opens it can play your seat.";
  const about = takeover
    ? "Whoever opens this link takes the seat over, with its secrets and its promises."
    : forDevice;
  openLink(takeover ? "A substitute's link" : "Link a device", about, text);
}

/** Everyone who can be penalised: each seat's player, and then those whose seats were taken over. */
function penaltyTargets(scene: Scene) {
  const present = scene.table.seats.map(({ player }, seat) => ({ seat, name: player?.name ?? "" }));
  const targets = present.map((each) => ({ ...each, note: "" }));
  const facts = scene.game.updates.value.flatMap((update) => update.facts);
  for (const { seat, former } of unpackAll(seating.SeatTakenOverSchema, facts)) {
    if (former && !targets.some((each) => each.seat === seat && each.name === former.name)) {
      targets.push({ seat, name: former.name, note: ", former player" });
    }
  }
  return targets.map(({ seat, name, note }) => ({
    seat,
    name,
    label: `${seatName(scene, seat)} (${name || "free"}${note})`,
  }));
}

function openPenalty(scene: Seated) {
  const targets = penaltyTargets(scene);
  ask(
    "Set a penalty",
    <>
      <SelectField
        label="Player"
        name="target"
        options={targets.map(({ label }, at) => [at, label])}
      />
      <TextField label="Reason, which everyone sees" name="reason" />
      <NumberField label="Points lost in standings" name="points" least={0} start={0} />
      <Check name="forfeit" label="Forfeit this game" />
      <p class="aside">It replaces that player's penalty. No points and no forfeit lifts it.</p>
    </>,
    (value) => {
      const { seat = 0, name = "" } = targets[Number(value("target"))] ?? {};
      const cost = { points: Number(value("points")), forfeit: value("forfeit") !== "" };
      return scene.seat.do(seating.PenaliseSchema, {
        seat,
        name,
        reason: value("reason"),
        ...cost,
      });
    },
  );
}

export function ArbiterPowers({ scene }: { scene: Seated }) {
  const { seat, table, bots } = scene;
  const whom = <SelectField label="Seat" name="seat" options={otherSeats(scene)} />;
  const reason = <TextField label="Reason, which everyone sees" name="reason" />;
  const botField = (none: string) => (
    <SelectField label="Bot" name="bot" options={[...asOptions(bots), ["", none]]} />
  );
  const danger = { danger: true };

  const substitute = () =>
    ask("Invite a substitute", whom, (value) => inviteToSeat(seat, Number(value("seat")), true));
  const withKeys = otherSeats(scene).filter(([at]) => {
    const place = table.seats[Number(at)];
    return place?.player?.key.length && !place.ejected;
  });
  const addKey = () =>
    ask(
      "Link a player's device",
      <>
        <p>For a player who has lost a device or its key. The seat's other keys still work.</p>
        <SelectField label="Seat" name="seat" options={withKeys} />
      </>,
      (value) => inviteToSeat(seat, Number(value("seat")), false),
    );
  const handToBot = () =>
    ask("Hand a seat to a bot", [whom, botField("None: back to its player")], (value) =>
      seat.do(seating.HandToBotSchema, { seat: Number(value("seat")), bot: value("bot") }),
    );
  const eject = () =>
    ask(
      "Eject a player",
      [whom, reason, botField("None: the seat resigns")],
      (value) =>
        seat.do(seating.EjectSchema, {
          seat: Number(value("seat")),
          reason: value("reason"),
          bot: value("bot"),
        }),
      danger,
    );
  const abort = () =>
    ask(
      "End the game with no result",
      reason,
      (value) => seat.do(seating.AbortSchema, { reason: value("reason") }),
      danger,
    );
  return (
    <section class="stack" aria-label="The arbiter's powers">
      <h3>As the arbiter</h3>
      <div class="menu">
        <Button onClick={() => openRuling(seat, {})}>Make a ruling</Button>
        <Button onClick={() => openUnseal(seat)}>Unseal</Button>
        <Button onClick={() => openPenalty(scene)}>Set a penalty</Button>
        {withKeys.length > 0 && <Button onClick={addKey}>Link a player's device</Button>}
        {!isOver(table) && (
          <>
            <Button
              onClick={() => seat.do(table.paused ? seating.ResumeSchema : seating.PauseSchema)}
            >
              {table.paused ? "Resume" : "Pause"}
            </Button>
            <Button onClick={substitute}>Invite a substitute</Button>
            <Button onClick={handToBot}>Hand a seat to a bot</Button>
            <Button onClick={eject}>Eject a player</Button>
            <Button onClick={abort}>End the game</Button>
          </>
        )}
      </div>
    </section>
  );
}
