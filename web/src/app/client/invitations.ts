// Invitations, and the links that carry them. A browser sends nothing after a "#" to any server.

import { InviteToSeatSchema } from "../../gen/kifu/v1/seating_pb";
import { randomText } from "./bytes";
import { pack } from "./commands";
import { invitationKey, publicKey } from "./proofs";
import { ARBITER, type Ticket } from "./storage";

const TO_SEAT =
  /(kifu:\/\/[^\s/]+)\/([a-z2-7]{16})\/(?:(key|takeover)-(?=\d))?(\d|arbiter)-([a-z2-7]{26})(\?[\w=&]*)?/;
const TO_LEAGUE = /kifu:\/\/[^\s/]+\/league\/([a-z2-7]{16})\/([\w-]+)(\?[\w=&]*)?/;

/** A way into a seat. An open table's has no `text`. */
export interface Invitation {
  text: string;
  gameId: string;
  seat: number;
  /** For a seat that is held: "key", to add one, or "takeover". */
  purpose: string;
  code: string;
  server: string;
  serverKey: string;
}

export function parseInvitation(pasted: string): Invitation | undefined {
  const found = TO_SEAT.exec(pasted.slice(0, 2000));
  if (!found) return undefined;
  const [text, address = "", gameId = "", purpose = "", place, code = "", pins = ""] = found;
  const seat = place === "arbiter" ? ARBITER : Number(place);
  const serverKey = new URLSearchParams(pins).get("key") ?? "";
  return { text, gameId, seat, purpose, code, server: address + pins, serverKey };
}

/** A member's way into a league. */
export interface LeagueInvitation {
  text: string;
  leagueId: string;
  code: string;
}

export function parseLeagueInvitation(pasted: string): LeagueInvitation | undefined {
  const [text, leagueId, code = ""] = TO_LEAGUE.exec(pasted.slice(0, 2000)) ?? [];
  return text && leagueId ? { text, leagueId, code } : undefined;
}

export function openSeat(gameId: string, seat: number): Invitation {
  return { text: "", gameId, seat, purpose: "", code: "", server: "", serverKey: "" };
}

export const linkTo = (place: string) => `${location.origin}/#${place}`;

/** A one-time invitation to a seat that is held, and the action that makes it count. */
export function newInvitation({ gameId, server }: Ticket, seat: number, takeover: boolean) {
  const code = randomText(26);
  const [address, pins] = (server || `kifu://${location.host}`).split("?");
  const place = `${takeover ? "takeover" : "key"}-${seat}-${code}`;
  const key = publicKey(invitationKey(gameId, code));
  return {
    text: `${address}/${gameId}/${place}${pins ? `?${pins}` : ""}`,
    action: pack(InviteToSeatSchema, { seat, key, takeover }),
  };
}
