// A file with all that makes this browser its players: keys, seats, tables and leagues.

import { hostings, memberships, organisings, players, ticketId, tickets } from "./storage";

const FORMAT = "kifu browser backup 1";
const KEY = /^[0-9a-f]{64}$/;

const ANY_PLAYER = { name: "", key: "" };
const ANY_MEMBER = { ...ANY_PLAYER, leagueId: "", leagueName: "", token: "" };
const ANY_HOSTING = { gameId: "", token: "", invitations: {} };
const ANY_TICKET = {
  ...ANY_PLAYER,
  ...{ gameId: "", seat: 0, token: "", share: "", server: "", serverKey: "", joined: false },
};

export const backupText = () =>
  JSON.stringify({
    format: FORMAT,
    players: players.all(),
    tickets: tickets.all(),
    hostings: hostings.all(),
    memberships: memberships.all(),
    organisings: organisings.all(),
  });

const notABackup = () => new Error("That file is not a kifu backup or key. Nothing was restored.");

/** A list whose entries all have the fields of an example, with the same types. */
function listLike<T extends object>(example: T, list: unknown = []): T[] {
  const fits = (entry: Record<string, unknown> | null) =>
    Object.entries(example).every(
      ([field, value]) => typeof entry?.[field] === typeof value && entry?.[field] !== null,
    );
  if (!Array.isArray(list) || !list.every(fits)) throw notABackup();
  return list;
}

function parse(text: string): Record<string, unknown> {
  try {
    const file = JSON.parse(text);
    return file.format === FORMAT ? file : { players: [file] };
  } catch {
    throw notABackup();
  }
}

/** Adds what a backup holds, or a player's file of the `kifu` command. No key is ever lost by it. */
export function restore(text: string): string[] {
  const file = parse(text);
  const named = listLike(ANY_PLAYER, file.players);
  const seats = listLike(ANY_TICKET, file.tickets);
  const members = listLike(ANY_MEMBER, file.memberships);
  const hosted = listLike(ANY_HOSTING, file.hostings);
  const organised = listLike(ANY_MEMBER, file.organisings);
  if (![...named, ...seats, ...members].every(({ key }) => KEY.test(key))) throw notABackup();

  for (const { name, key } of named) {
    const former = players.get(name);
    if (former && former.key !== key) players.set(former.key, former);
    players.set(name, { name, key });
  }
  for (const each of seats)
    if (!tickets.get(ticketId(each))?.joined) tickets.set(ticketId(each), each);
  for (const each of members)
    if (!memberships.get(each.leagueId)) memberships.set(each.leagueId, each);
  for (const each of hosted) if (!hostings.get(each.gameId)) hostings.set(each.gameId, each);
  for (const each of organised) organisings.set(each.leagueId, each);
  return [...new Set([...named, ...members].map(({ name }) => name))];
}
