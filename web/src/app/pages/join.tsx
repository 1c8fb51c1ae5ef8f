// Where an invitation leads: give a name, and sit down.

import { apiFor, retrying } from "../client/api";
import type { Invitation } from "../client/invitations";
import { chooseSeat, join, publicView, recoverTicket } from "../client/joining";
import { ARBITER, drafts, type Player, playerNamed, players } from "../client/storage";
import { Field, Form, Problem, type Values } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Emblem, Page, redirect, useCatalog } from "../ui/page";
import { listed } from "../ui/text";
import { BringField, readBring } from "./bring";

const lastName = () => drafts.get("name") ?? players.all()[0]?.name ?? "";

export const NameField = () => (
  <Field label="Your name">
    <input name="name" required maxLength={40} autocomplete="nickname" defaultValue={lastName()} />
  </Field>
);

/** `member` is given at a league's table, where the name and key are the league's. */
export function JoinPage({ invitation, member }: { invitation: Invitation; member?: Player }) {
  const { gameId, seat, purpose } = invitation;
  const { games, titleOf } = useCatalog();
  const enter = () => redirect(`/game/${gameId}`);
  const { value: table, error } = useFetched(async () => {
    const { table } = await publicView(gameId);
    const kept = purpose === "takeover" ? undefined : recoverTicket(table, seat);
    if (!kept) return table;
    chooseSeat(kept);
    enter();
  }, []);
  const isNewPlayer = !purpose && seat !== ARBITER;
  const loadRules = async () =>
    isNewPlayer ? retrying(() => apiFor(gameId).getRules({ gameId })) : undefined;
  const { value: rules, error: rulesError } = useFetched(loadRules, []);
  const game = games.find(({ name }) => name === table?.game);
  if (!table || !games.length || (isNewPlayer && !rules)) {
    return (
      <Page title="Join" narrow>
        <h1>{error ? "This invitation cannot be used" : "Opening the invitation…"}</h1>
        <Problem text={error ?? rulesError} />
      </Page>
    );
  }
  const holder = seat === ARBITER ? table.arbiter : table.seats[seat]?.player;
  const present = table.seats.flatMap(({ player }) => player?.name ?? []);
  const submit = async (value: Values) => {
    const name = purpose === "key" ? (holder?.name ?? "") : value("name");
    await join(invitation, member ?? playerNamed(name), await readBring(gameId, value));
    if (!member) drafts.set("name", name);
    enter();
  };
  const [about, button] = {
    key: [`Play ${holder?.name}'s seat on this device too.`, "Link this device"],
    takeover: [`You are invited to take over ${holder?.name}'s seat.`, "Take the seat over"],
  }[purpose] ?? [
    seat === ARBITER
      ? "You are invited to be this table's arbiter."
      : `You are invited to a table for ${table.seats.length}.`,
    seat === ARBITER ? "Be the arbiter" : "Take my seat",
  ];
  return (
    <Page title={`Join ${titleOf(table.game)}`} narrow>
      <div class="heading">
        <Emblem game={table.game} />
        <div>
          <h1>{titleOf(table.game)}</h1>
          <p>{game?.summary}</p>
        </div>
      </div>
      <div class="card stack">
        {holder && !purpose ? (
          <p>
            <bdi>{holder.name}</bdi> has taken this place. If that is you, choose “Link a device” on
            the device that you joined with, or <a href="#/keys">restore your keys</a>. You can also{" "}
            <a href={`#/game/${gameId}`}>watch the game</a>.
          </p>
        ) : (
          <Form submit={button ?? ""} onSubmit={submit}>
            <p>
              {about} {!purpose && present.length > 0 && `At the table: ${listed(present)}.`}
            </p>
            {purpose !== "key" && !member && <NameField />}
            {rules && <BringField rules={rules} />}
          </Form>
        )}
      </div>
      <p class="aside">
        There is no account. This browser keeps a key, and signs your moves with it.
      </p>
    </Page>
  );
}
