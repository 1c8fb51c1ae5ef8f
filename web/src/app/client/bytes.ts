// Bytes as text, and random values.

import { randomBytes } from "@noble/hashes/utils.js";

export {
  bytesToHex as hex,
  concatBytes as concat,
  hexToBytes as unhex,
  utf8ToBytes as utf8,
} from "@noble/hashes/utils.js";
export { randomBytes };

export const NO_BYTES: Uint8Array = new Uint8Array();

export const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** Lower-case base 32, without a last letter that would be short of bits. */
export function base32(bytes: Uint8Array): string {
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
  const groups = bits.match(/.{5}/g) ?? [];
  return groups.map((five) => "abcdefghijklmnopqrstuvwxyz234567"[parseInt(five, 2)]).join("");
}

export const randomText = (letters: number) => base32(randomBytes(letters)).slice(0, letters);
export const newToken = () => randomText(40);
