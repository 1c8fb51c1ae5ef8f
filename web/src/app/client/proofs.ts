// The bytes that are hashed and signed, as docs/record.md specifies them.
// WebCrypto is not used, since browsers give it only to HTTPS and localhost.

import * as ed from "@noble/ed25519";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import type { Command, Receipt, Step } from "../../gen/kifu/v1/record_pb";
import { base32, concat, hex, NO_BYTES, utf8 } from "./bytes";

ed.hashes.sha512 = sha512;

type Piece = Uint8Array | string;

const bytesOf = (piece: Piece) => (typeof piece === "string" ? utf8(piece) : piece);
const joined = (...pieces: Piece[]) => concat(...pieces.map(bytesOf));
const hash = (...pieces: Piece[]) => sha256(joined(...pieces));

function u64(value: number): Uint8Array {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigInt64(0, BigInt(value));
  return bytes;
}

const framed = (...pieces: Piece[]) =>
  concat(...pieces.map(bytesOf).flatMap((piece) => [u64(piece.length).slice(4), piece]));

export const publicKey = (secret: Uint8Array): Uint8Array => ed.getPublicKey(secret);
export const sign = (secret: Uint8Array, message: Uint8Array): Uint8Array =>
  ed.sign(message, secret);

/** Whether a public key is of small order, so that anyone can sign for it, or is no key at all. */
export function isWeakKey(key: Uint8Array): boolean {
  try {
    return ed.Point.fromBytes(key).isSmallOrder();
  } catch {
    return true;
  }
}

export function signedBy(key: Uint8Array, signature: Uint8Array, message: Uint8Array): boolean {
  try {
    return ed.verify(signature, message, key, { zip215: false });
  } catch {
    return false;
  }
}

export const firstHead = (gameId: string) => hash("kifu/game/v1", gameId);

export const digestsOf = (step: Step): Uint8Array[] =>
  step.parts.map(({ content }) =>
    content.case === "digest" ? content.value : hash(content.value ?? NO_BYTES),
  );

export const nextHead = (head: Uint8Array, header: Uint8Array, digests: Uint8Array[]) =>
  hash("kifu/step/v1", head, hash(header), ...digests);

export const shareCommitment = (share: Uint8Array) => hash("kifu/commit/v1", share);
export const rotationBytes = (newKey: Uint8Array) => joined("kifu/rotate/v1", newKey);
export const leagueBytes = (leagueId: string, token: string) =>
  joined("kifu/league/v1", leagueId, token);

export const commandBytes = (gameId: string, seat: number, command: Command) =>
  joined(
    "kifu/command/v1",
    framed(
      gameId,
      u64(seat),
      u64(command.promptId),
      u64(command.signature?.seenStep ?? 0),
      command.signature?.seenHead ?? "",
      command.action?.typeUrl ?? "",
      command.action?.value ?? "",
      command.idempotencyKey,
    ),
  );

export const receiptIsSigned = ({ gameId, step, head, key, signature }: Receipt) =>
  head.length === 32 &&
  signedBy(key, signature, joined("kifu/receipt/v1", head, u64(step), gameId));

/** The idempotency key of a ReplaceToken, which ties its signature to the new token. */
export const replacementKey = (token: string) => hex(hash("kifu/replace/v1", token)).slice(0, 32);

/** The one-time private key of an invitation to a seat that is held. */
export const invitationKey = (gameId: string, code: string) =>
  hash("kifu/invitation/v1", framed(gameId, code));

/** What an invitation's key signs for a new key: to add it, or with a `name`, to take over. */
export const acceptanceBytes = (gameId: string, seat: number, key: Uint8Array, name?: string) =>
  joined(
    "kifu/accept/v1",
    framed(gameId, u64(seat), key, ...(name === undefined ? ["key"] : ["takeover", name])),
  );

/** The id of the game that CreateTable makes with a host's token. */
export const gameIdOf = (hostToken: string) =>
  base32(hmac(sha256, utf8(hostToken), utf8("kifu/game"))).slice(0, 16);
