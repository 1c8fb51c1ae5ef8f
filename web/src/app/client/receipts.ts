// Checking the server's receipts, and keeping them. There are too many for local storage.

import { fromJsonString, toJsonString } from "@bufbuild/protobuf";
import { type Receipt, ReceiptSchema } from "../../gen/kifu/v1/record_pb";
import { apiFor, retrying } from "./api";
import { hex } from "./bytes";
import { receiptIsSigned, rotationBytes, signedBy } from "./proofs";
import { alerts, type Ticket } from "./storage";

const STORE = "receipts";
const MOST_ALERTS = 20;

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("kifu");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = resultOf(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** A game's receipts, each as a line of the file that `kifu verify --receipts` reads. */
export async function receiptLines(gameId: string): Promise<string[]> {
  const store = await openStore("readonly");
  return resultOf(store.getAll(IDBKeyRange.bound([gameId], [gameId, Infinity])));
}

export const keptReceipts = async (gameId: string) =>
  (await receiptLines(gameId)).map((line) => fromJsonString(ReceiptSchema, line));

/** Records a failed check. It is shown with its game for good. */
export function raiseAlert(gameId: string, problem: string) {
  const known = alerts.get(gameId) ?? [];
  if (known.includes(problem) || known.length >= MOST_ALERTS) return;
  alerts.set(gameId, [...known, problem]);
}

/** Keeps a receipt if it holds, and raises an alert if it does not. */
export async function keepReceipt(ticket: Ticket, receipt: Receipt | undefined) {
  const { gameId, serverKey } = ticket;
  if (!receipt || receipt.gameId !== gameId || !receiptIsSigned(receipt)) {
    return raiseAlert(gameId, "The server gave a receipt that is not valid.");
  }
  if (serverKey && !(await isEndorsed(gameId, serverKey, hex(receipt.key)))) {
    return raiseAlert(gameId, "A receipt is not signed with the server's key.");
  }
  // Two receipts for one step with different heads are the proof of two histories: both are kept.
  const id = [gameId, receipt.step, hex(receipt.head)];
  try {
    await resultOf((await openStore("readwrite")).put(toJsonString(ReceiptSchema, receipt), id));
  } catch {
    throw new Error("That was accepted, but this browser could not keep its receipt.");
  }
}

async function isEndorsed(gameId: string, pinned: string, key: string): Promise<boolean> {
  if (key === pinned) return true;
  const { keys } = await retrying(() => apiFor(gameId).getServer({}));
  const trusted = new Set([pinned]);
  keys.forEach((next, at) => {
    const old = keys[at - 1]?.key;
    if (old && trusted.has(hex(old)) && signedBy(old, next.endorsement, rotationBytes(next.key))) {
      trusted.add(hex(next.key));
    }
  });
  return trusted.has(key);
}
