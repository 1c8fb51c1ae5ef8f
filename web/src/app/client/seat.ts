// Acting in a game. A command is stored before it is sent, and is sent until it is answered.

import { type DescMessage, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { Any } from "@bufbuild/protobuf/wkt";
import { signal } from "@preact/signals";
import { CommandSchema } from "../../gen/kifu/v1/record_pb";
import { ShowShareSchema } from "../../gen/kifu/v1/seating_pb";
import { Phase, type View } from "../../gen/kifu/v1/view_pb";
import { backoffMs, isTransient, PROMPTLY, reasonOf, sleep } from "./api";
import { hex, unhex } from "./bytes";
import { pack, signedCommand } from "./commands";
import type { LiveGame } from "./live_game";
import { keepReceipt } from "./receipts";
import { ARBITER, outbox, type Ticket, ticketId, type Unsent } from "./storage";

export class Seat {
  readonly number: number;
  private readonly answeredPrompt = signal(0);
  private queue: Promise<unknown> = Promise.resolve();
  private readonly queued = new Set<string>();
  private isShowingShare = false;

  constructor(
    readonly game: LiveGame,
    readonly ticket: Ticket,
  ) {
    this.number = ticket.seat;
  }

  get isArbiter() {
    return this.number === ARBITER;
  }

  /** The commands that any tab has stored and that have no answer yet, oldest first. */
  get unsent(): Unsent[] {
    return outbox.all(`${ticketId(this.ticket)}/`);
  }

  hasAnswered(promptId: number): boolean {
    const isAccepted = this.answeredPrompt.value === promptId;
    return this.unsent.some((each) => each.promptId === promptId) || isAccepted;
  }

  /** Sends what an earlier visit or another tab left. The server applies each command once. */
  resend(): Promise<unknown> {
    const left = this.unsent.filter(({ id }) => !this.queued.has(id));
    return Promise.all(left.map((each) => this.enqueue(each)));
  }

  do<Schema extends DescMessage>(schema: Schema, fields?: MessageInitShape<Schema>) {
    return this.act(pack(schema, fields));
  }

  /** Signs and stores an action at once, or throws. The promise settles when it is answered. */
  act(action: Any, promptId = 0, key?: string): Promise<void> {
    const view = this.game.view.peek();
    if (!view) throw new Error("The game has not loaded yet.");
    const command = signedCommand(this.ticket, view, action, promptId, key);
    const id = `${ticketId(this.ticket)}/${Date.now()}/${command.idempotencyKey}`;
    const unsent = { id, promptId, command: hex(toBinary(CommandSchema, command)) };
    outbox.set(id, unsent);
    return this.enqueue(unsent);
  }

  /** Shows this seat's share of the seed, if the table waits for it. */
  async showShare({ table }: View) {
    const isOwed = table?.phase === Phase.SHARING && table.seats[this.number]?.owesShare;
    if (!isOwed || table.paused || !this.ticket.share || this.isShowingShare) return;
    this.isShowingShare = true;
    try {
      await this.act(pack(ShowShareSchema, { share: unhex(this.ticket.share) }), 0, "share");
    } catch {
      this.isShowingShare = false; // a clock or a pause came first, and the next view says so
    }
  }

  private enqueue(unsent: Unsent): Promise<void> {
    this.queued.add(unsent.id);
    const sending = this.queue.then(() => this.send(unsent));
    this.queue = sending.catch(() => undefined);
    return sending;
  }

  private async send({ id, command: stored, promptId }: Unsent) {
    const { game } = this;
    const command = fromBinary(CommandSchema, unhex(stored));
    for (let failures = 0; ; failures++) {
      try {
        const { receipt } = await game.api.act({ gameId: game.gameId, command }, PROMPTLY);
        if (promptId) this.answeredPrompt.value = promptId;
        if (receipt) {
          // The arbiter does not see its own ruling on a private deal.
          game.check.expect(
            receipt.step,
            receipt.head,
            this.isArbiter ? undefined : command.action,
          );
          game.expectStep(receipt.step);
        }
        await keepReceipt(this.ticket, receipt);
        return outbox.delete(id);
      } catch (error) {
        if (!isTransient(error)) {
          outbox.delete(id);
          if (reasonOf(error) === "STEPS_LOST") game.reconnect();
          throw error;
        }
        await sleep(backoffMs(failures));
      }
    }
  }
}
