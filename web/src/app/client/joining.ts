// Taking a seat, and getting one back with its key.

import type { Any } from "@bufbuild/protobuf/wkt";
import * as seating from "../../gen/kifu/v1/seating_pb";
import type { Table, View } from "../../gen/kifu/v1/view_pb";
import { apiFor, isTransient, PROMPTLY, reasonOf, retrying } from "./api";
import { hex, newToken, randomBytes, sameBytes, unhex } from "./bytes";
import { pack, signedCommand } from "./commands";
import type { Invitation } from "./invitations";
import * as proofs from "./proofs";
import { keepReceipt } from "./receipts";
import { ARBITER, keepTicket, type Player, type Ticket, ticketId, tickets } from "./storage";

export async function publicView(gameId: string): Promise<View & { table: Table }> {
  const { view } = await retrying(() => apiFor(gameId).getView({ gameId }, PROMPTLY));
  if (!view?.table) throw new Error("The server sent no table.");
  return { ...view, table: view.table };
}

const publicKeys = new Map<string, Uint8Array>();

export function publicKeyOf({ key }: Player): Uint8Array {
  const known = publicKeys.get(key) ?? proofs.publicKey(unhex(key));
  publicKeys.set(key, known);
  return known;
}

/** The seat that a player's key signs for, or ARBITER. */
export function seatOf(table: Table, player: Player): number | undefined {
  const isOwn = (key?: Uint8Array) => key !== undefined && sameBytes(key, publicKeyOf(player));
  if (isOwn(table.arbiter?.key)) return ARBITER;
  const seat = table.seats.findIndex(
    (each) => !each.ejected && [each.player?.key, ...each.addedKeys].some(isOwn),
  );
  return seat < 0 ? undefined : seat;
}

/** Makes this tab act as a ticket's seat, where the browser has several at one table. */
export const chooseSeat = ({ gameId, seat }: Ticket) => sessionStorage.setItem(gameId, `${seat}`);

export function chosenTicket(gameId: string): Ticket | undefined {
  const held = tickets.all(`${gameId}/`).filter((ticket) => ticket.joined);
  return held.find(({ seat }) => `${seat}` === sessionStorage.getItem(gameId)) ?? held[0];
}

/** The ticket that a join has left here, if it holds. That join's answer may have been lost. */
export function recoverTicket(table: Table, seat: number): Ticket | undefined {
  const kept = tickets.get(ticketId({ gameId: table.gameId, seat }));
  if (!kept?.token || seatOf(table, kept) !== seat) return undefined;
  if (!kept.joined) keepTicket({ ...kept, joined: true });
  return kept;
}

/** Takes a seat. Its ticket is kept before it is used, so that a lost answer loses no seat. */
export async function join(invitation: Invitation, player: Player, bring?: Any) {
  const { gameId, seat, purpose, server, serverKey } = invitation;
  const view = await publicView(gameId);
  const before = tickets.get(ticketId(invitation));
  const isRetry = before?.key === player.key && !before.joined && before.token !== "";
  const share = purpose || seat === ARBITER ? "" : hex(randomBytes(32));
  const fresh = { ...player, gameId, seat, share, server, serverKey, token: newToken() };
  const ticket: Ticket = isRetry ? before : { ...fresh, joined: false };
  const action = joinAction(invitation, ticket, bring);
  const request = {
    invitation: purpose ? "" : invitation.text,
    gameId,
    seat: Math.max(0, seat),
    token: ticket.token,
    as: {
      case: "command" as const,
      value: signedCommand(ticket, view, action, 0, purpose ? undefined : "join"),
    },
  };
  keepTicket(ticket);
  try {
    const { receipt } = await retrying(() => apiFor(gameId).join(request, PROMPTLY));
    const pinned = ticket.serverKey || hex(receipt?.key ?? new Uint8Array());
    await keepReceipt(ticket, receipt);
    keepTicket({ ...ticket, serverKey: pinned, joined: true });
    chooseSeat(ticket);
  } catch (error) {
    if (!isTransient(error) && reasonOf(error) && reasonOf(error) !== "KEY_REUSED") {
      if (before?.joined) keepTicket(before);
      else tickets.delete(ticketId(ticket));
    }
    throw error;
  }
}

function joinAction({ gameId, seat, purpose, code }: Invitation, ticket: Ticket, bring?: Any) {
  const { name, share } = ticket;
  const key = publicKeyOf(ticket);
  const proof = (as?: string) =>
    proofs.sign(proofs.invitationKey(gameId, code), proofs.acceptanceBytes(gameId, seat, key, as));
  if (purpose === "key") return pack(seating.AddKeySchema, { key, proof: proof() });
  if (purpose) return pack(seating.TakeOverSchema, { name, key, proof: proof(name) });
  if (seat === ARBITER) return pack(seating.JoinAsArbiterSchema, { name, key });
  const shareCommitment = proofs.shareCommitment(unhex(share));
  return pack(seating.JoinSchema, { name, key, shareCommitment, bring });
}

/** Gets a new token for a seat that a key signs for. The key's old token stops working. */
export async function reclaimSeat(gameId: string, seat: number, player: Player) {
  const token = newToken();
  const kept = tickets.get(ticketId({ gameId, seat }));
  const { share = "", server = "", serverKey = "" } = kept ?? {};
  const ticket = { ...player, gameId, seat, token, share, server, serverKey, joined: true };
  const action = pack(seating.ReplaceTokenSchema, { seat });
  const view = await publicView(gameId);
  const { signature } = signedCommand(ticket, view, action, 0, proofs.replacementKey(token));
  const request = { gameId, seat, token, signature };
  const { receipt } = await retrying(() => apiFor(gameId).replaceToken(request, PROMPTLY));
  await keepReceipt(ticket, receipt);
  chooseSeat(ticket);
  keepTicket({ ...ticket, serverKey: serverKey || hex(receipt?.key ?? new Uint8Array()) });
}
