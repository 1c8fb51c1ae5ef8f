// Packing actions, and signing them as commands.

import {
  create,
  type DescMessage,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import { type Any, AnySchema, anyPack, anyUnpack } from "@bufbuild/protobuf/wkt";
import { type Command, CommandSchema } from "../../gen/kifu/v1/record_pb";
import { concat, randomText, unhex } from "./bytes";
import { commandBytes, sign } from "./proofs";
import type { Ticket } from "./storage";

/** The last step that a player has seen, and the chain's head after it. */
export interface Seen {
  step: number;
  head: Uint8Array;
}

export const pack = <Schema extends DescMessage>(
  schema: Schema,
  fields?: MessageInitShape<Schema>,
): Any => anyPack(schema, create(schema, fields));

/** The messages of one type among some packed ones. */
export const unpackAll = <Schema extends DescMessage>(
  schema: Schema,
  packed: readonly Any[],
): MessageShape<Schema>[] => packed.flatMap((each) => anyUnpack(each, schema) ?? []);

/** An action with more of its fields, as a selection's items or an order's conditions give them. */
export const extended = (action: Any, parts: readonly { encoded: Uint8Array }[]): Any =>
  create(AnySchema, {
    typeUrl: action.typeUrl,
    value: concat(action.value, ...parts.map((part) => part.encoded)),
  });

export function signedCommand(
  ticket: Ticket,
  seen: Seen,
  action: Any,
  promptId = 0,
  idempotencyKey = randomText(16),
): Command {
  const signature = { seenStep: seen.step, seenHead: seen.head };
  const command = create(CommandSchema, { action, promptId, idempotencyKey, signature });
  const value = sign(unhex(ticket.key), commandBytes(ticket.gameId, ticket.seat, command));
  return create(CommandSchema, {
    action,
    promptId,
    idempotencyKey,
    signature: { ...signature, value },
  });
}
