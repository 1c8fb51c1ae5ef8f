// Checking each step of a live game as it comes: the chain, signatures, and facts against commands.

import { create, isMessage as is } from "@bufbuild/protobuf";
import type { Any } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";
import { SetupSchema, type Step } from "../../gen/kifu/v1/record_pb";
import type { Update } from "../../gen/kifu/v1/view_pb";
import { sameBytes } from "../client/bytes";
import { digestsOf, firstHead, nextHead } from "../client/proofs";
import { FactCheck } from "./facts";
import { SignatureCheck } from "./signatures";
import { agree, FalseStep, type OpenedStep, openStep, sharedName } from "./steps";

const SLICE_MS = 10; // of work between two chances to draw the page

interface Expected {
  head: Uint8Array;
  action: Any | undefined;
}

/** Checks one viewer's steps from step 0. A false one is reported, and is then taken as given. */
export class StreamCheck {
  /** How many steps have been checked. */
  readonly length = signal(0);
  private readonly heads: Uint8Array[] = [];
  private readonly actions: (Any | undefined)[] = [];
  private readonly expected = new Map<number, Expected[]>();
  private readonly facts = new FactCheck();
  private signatures: SignatureCheck | undefined;
  private waiting: [Step | undefined, Update][] = [];

  constructor(
    private readonly gameId: string,
    private readonly isArbiters: boolean,
    private readonly alert: (problem: string) => void,
  ) {}

  add(step: Step | undefined, update: Update) {
    if (this.waiting.push([step, update]) === 1) setTimeout(() => this.work());
  }

  /** Holds a step to the head of a view or a receipt, and to the action that was sent. */
  expect(number: number, head: Uint8Array, action?: Any) {
    if (number < this.heads.length) {
      this.reporting(number, () => this.checkExpected(number, { head, action }));
    } else {
      this.expected.set(number, [...(this.expected.get(number) ?? []), { head, action }]);
    }
  }

  stop() {
    this.waiting = [];
  }

  private work() {
    const until = performance.now() + SLICE_MS;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const [step, update] = next;
      this.reporting(this.heads.length, () => this.check(step, update));
      if (performance.now() > until) break;
    }
    this.length.value = this.heads.length;
    if (this.waiting.length) setTimeout(() => this.work());
  }

  private reporting(number: number, check: () => void) {
    try {
      check();
    } catch (error) {
      this.alert(
        `Step ${number} ${error instanceof FalseStep ? error.message : "makes no sense"}.`,
      );
    }
  }

  private check(step: Step | undefined, update: Update) {
    const number = this.heads.length;
    const before = this.heads.at(-1) ?? firstHead(this.gameId);
    this.heads.push((step ?? update).head);
    if (!step) throw new FalseStep("was told of, but is not in the record");
    const opened = openStep(step);
    this.actions[number] = opened.command?.action;
    this.checkCommand(opened);
    const digests = digestsOf(step);
    const isShaped =
      digests.every((digest) => digest.length === 32) && step.parts[0]?.content.case !== "digest";
    if (!isShaped || !sameBytes(step.head, nextHead(before, step.header, digests))) {
      throw new FalseStep("does not fit the chain");
    }
    if (opened.header.number !== number) throw new FalseStep("is out of place");
    for (const expected of this.expected.get(number) ?? []) this.checkExpected(number, expected);
    this.expected.delete(number);
    if (!(this.isArbiters && isHearing(opened, update)) && !isToldTruly(step, opened, update)) {
      throw new FalseStep("was told otherwise than it is recorded");
    }
  }

  private checkCommand(step: OpenedStep) {
    if (!this.signatures) {
      const setup = is(step.action, SetupSchema) ? step.action : undefined;
      this.signatures = new SignatureCheck(this.gameId, setup ?? create(SetupSchema), this.heads);
      if (!setup) throw new FalseStep("does not set a game up");
    }
    try {
      this.signatures.add(step);
    } finally {
      this.facts.add(step);
    }
  }

  private checkExpected(number: number, { head, action }: Expected) {
    const [recordedHead, recorded] = [this.heads[number], this.actions[number]];
    if (!recordedHead || !sameBytes(head, recordedHead)) {
      throw new FalseStep("was given twice, in two different forms");
    }
    if (
      action &&
      !(recorded?.typeUrl === action.typeUrl && sameBytes(recorded.value, action.value))
    ) {
      throw new FalseStep("does not hold the command that its receipt is for");
    }
  }
}

/** Whether an update is of private talk with the arbiter, whose own steps do not hold that. */
function isHearing({ command, packedFacts, header }: OpenedStep, update: Update): boolean {
  const told = [update.action, ...update.facts].map(sharedName).join();
  const isHidden = !command && !packedFacts.length && update.step === header.number;
  return isHidden && ["AskSeat,SeatAsked", "TellArbiter,ArbiterTold"].includes(told);
}

function isToldTruly(step: Step, { header, command, packedFacts }: OpenedStep, update: Update) {
  return (
    update.step === header.number &&
    update.timeMs === header.timeMs &&
    update.by === header.by &&
    update.seat === header.seat &&
    sameBytes(update.head, step.head) &&
    update.facts.length === packedFacts.length &&
    update.facts.every((fact, at) => agree(fact, packedFacts[at])) &&
    (header.number === 0 || agree(update.action, command?.action))
  );
}
