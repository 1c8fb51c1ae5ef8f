// What this browser keeps: keys, tickets, unsent commands, alerts and drafts.

import { signal } from "@preact/signals";
import { hex, randomBytes } from "./bytes";

/** JSON values by id, in local storage. Each has an entry of its own, so tabs undo no other's write.
 *
 * A component that reads a collection is drawn again when any tab changes it.
 */
class Collection<T> {
  private readonly prefix: string;
  private readonly revision = signal(0);

  constructor(name: string) {
    this.prefix = `kifu/${name}/`;
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.prefix)) this.changed();
    });
  }

  get(id: string): T | undefined {
    this.revision.value;
    return JSON.parse(localStorage.getItem(this.prefix + id) ?? "null") ?? undefined;
  }

  /** The values whose ids start so, in the order of their ids. */
  all(start = ""): T[] {
    this.revision.value;
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix + start))
      .sort()
      .flatMap((key) => this.get(key.slice(this.prefix.length)) ?? []);
  }

  set(id: string, value: T) {
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(value));
    } catch {
      throw new Error("This browser's storage is full or switched off, so nothing was sent.");
    }
    this.changed();
  }

  delete(id: string) {
    localStorage.removeItem(this.prefix + id);
    this.changed();
  }

  private changed() {
    this.revision.value = this.revision.peek() + 1;
  }
}

export const ARBITER = -1;

/** A name and its lasting private key. Keys and shares are kept in hex. */
export interface Player {
  name: string;
  key: string;
}

/** All that it takes to act in a seat, or as the arbiter. */
export interface Ticket extends Player {
  gameId: string;
  seat: number;
  token: string;
  /** Its share of the seed, if it committed to one. */
  share: string;
  /** The server's gRPC address with its pins, as its invitation gave it. */
  server: string;
  /** The key that must sign its receipts, or endorse the one that does. */
  serverKey: string;
  /** False until the server has confirmed it. */
  joined: boolean;
}

/** A table that was made here. */
export interface Hosting {
  gameId: string;
  token: string;
  /** By seat. */
  invitations: Record<number, string>;
}

/** A member's place in a league, or with no key, its organiser's. */
export interface Membership extends Player {
  leagueId: string;
  leagueName: string;
  token: string;
}

/** A signed command that has no answer yet. */
export interface Unsent {
  id: string;
  /** In hex. */
  command: string;
  promptId: number;
}

export const players = new Collection<Player>("player");
export const tickets = new Collection<Ticket>("ticket");
export const hostings = new Collection<Hosting>("hosting");
export const memberships = new Collection<Membership>("member");
export const organisings = new Collection<Membership>("organiser");
export const outbox = new Collection<Unsent>("outbox");
/** By game: the checks that failed. */
export const alerts = new Collection<string[]>("alerts");
/** By ticket: the steps whose notices were seen. */
export const seenNotices = new Collection<number[]>("seen");
/** Text that was typed and not sent, and small preferences. */
export const drafts = new Collection<string>("draft");

export const ticketId = ({ gameId, seat }: { gameId: string; seat: number }) => `${gameId}/${seat}`;
export const keepTicket = (ticket: Ticket) => tickets.set(ticketId(ticket), ticket);

/** The player with a name, whose key is made when it is first asked for. */
export function playerNamed(name: string): Player {
  const player = players.get(name) ?? { name, key: hex(randomBytes(32)) };
  players.set(name, player);
  return player;
}

/** Every key that this browser holds, once each. */
export function ownPlayers(): Player[] {
  const held = [...tickets.all(), ...memberships.all(), ...players.all()];
  return [...new Map(held.map(({ name, key }) => [key, { name, key }])).values()];
}
