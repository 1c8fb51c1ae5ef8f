// A step as the checks read it. The checks are those of the Python package kifu.checks.

import { createRegistry, equals, fromBinary, type Message } from "@bufbuild/protobuf";
import type { Any } from "@bufbuild/protobuf/wkt";
import { file_kifu_v1_deals } from "../../gen/kifu/v1/deals_pb";
import { file_kifu_v1_orders } from "../../gen/kifu/v1/orders_pb";
import {
  type Command,
  file_kifu_v1_record,
  type Header,
  HeaderSchema,
  PartSchema,
  type Step,
} from "../../gen/kifu/v1/record_pb";
import { file_kifu_v1_seating } from "../../gen/kifu/v1/seating_pb";
import { NO_BYTES, sameBytes } from "../client/bytes";

/** The host's and the arbiter's. */
export const NO_SEAT = -1;

/** A step cannot be true. The message says why, and follows the words "Step N". */
export class FalseStep extends Error {}

/** A step's command, unless that is redacted, and its facts, from the parts at hand. */
export interface OpenedStep {
  header: Header;
  command: Command | undefined;
  /** The command's action, if it is one that all games share. */
  action: Message | undefined;
  publicFacts: Message[];
  /** The public facts and the viewer's own, in order. */
  packedFacts: Any[];
  facts: Message[];
  /** Whose own part it has, if it has just one seat's. */
  seat: number | undefined;
  isWhole: boolean;
}

const SHARED = createRegistry(
  file_kifu_v1_deals,
  file_kifu_v1_orders,
  file_kifu_v1_seating,
  file_kifu_v1_record,
);

const typeOf = (packed?: Any) => packed?.typeUrl.split("/").at(-1) ?? "";

/** The name of a message that all games share, such as "Say". */
export const sharedName = (packed?: Any) => /^kifu\.v1\.(.*)/.exec(typeOf(packed))?.[1] ?? "";
export const nameOf = (message?: Message) => message?.$typeName.replace("kifu.v1.", "") ?? "";

function read(packed?: Any): Message | undefined {
  const schema = SHARED.getMessage(typeOf(packed));
  return packed && schema && fromBinary(schema, packed.value, { readUnknownFields: false });
}

export function sameMessage(a?: Message, b?: Message): boolean {
  const schema = SHARED.getMessage(a?.$typeName ?? "");
  return a && b && schema ? a.$typeName === b.$typeName && equals(schema, a, b) : a === b;
}

export const sameMessages = (a: Message[], b: Message[]) =>
  a.length === b.length && a.every((each, at) => sameMessage(each, b[at]));

/** Whether two packed messages can be the same. A game's own types cannot be compared here. */
export const agree = (a?: Any, b?: Any) =>
  typeOf(a) === typeOf(b) &&
  (sameBytes(a?.value ?? NO_BYTES, b?.value ?? NO_BYTES) || sameMessage(read(a), read(b)));

export function openStep(step: Step): OpenedStep {
  const bodies = step.parts.map(({ content }) =>
    content.case === "part" ? content.value : NO_BYTES,
  );
  const place = bodies.findLastIndex((body, at) => at === 0 || body.length > 0);
  const shown = fromBinary(PartSchema, bodies[0] ?? NO_BYTES);
  const own = fromBinary(PartSchema, (place > 0 && bodies[place]) || NO_BYTES);
  if (shown.command && own.command) throw new FalseStep("holds two commands");
  const command = shown.command ?? own.command;
  const told = own.facts.length
    ? [...own.facts, ...shown.facts].sort((a, b) => a.after - b.after)
    : shown.facts;
  const packedFacts = told.flatMap(({ fact }) => fact ?? []);
  const isWhole = place === bodies.length - 1;
  return {
    header: fromBinary(HeaderSchema, step.header),
    command,
    action: read(command?.action),
    publicFacts: shown.facts.flatMap(({ fact }) => read(fact) ?? []),
    packedFacts,
    facts: packedFacts.flatMap((fact) => read(fact) ?? []),
    seat: place > 0 && !isWhole ? place - 1 : undefined,
    isWhole,
  };
}
