// One game as it goes: its stream of steps, kept up through any outage, and checked.

import { batch, signal } from "@preact/signals";
import { type Drawing, type Line, linesOf } from "../../board";
import type { WatchResponse } from "../../gen/kifu/v1/service_pb";
import { Phase, type Table, type Update, type View } from "../../gen/kifu/v1/view_pb";
import { StreamCheck } from "../checks/stream";
import { type Api, apiFor, backoffMs, isTransient, reasonOf } from "./api";
import { keptReceipts, raiseAlert } from "./receipts";
import { ARBITER, type Ticket } from "./storage";
import { claimStream, mayStream, onStreamLost } from "./tabs";

const SILENCE_MS = 45_000; // the server sends something every 20 seconds
const POLL_MS = 4000;

export const isOver = (table?: Table) =>
  table?.phase === Phase.FINISHED || table?.phase === Phase.ABORTED;

export class LiveGame {
  readonly api: Api;
  readonly view = signal<View | undefined>(undefined);
  readonly updates = signal<readonly Update[]>([]);
  /** The drawing before the present one, and the story since. */
  readonly change = signal<{ previous?: Drawing | undefined; lines?: Line[] }>({});
  readonly isConnected = signal(true);
  /** The refusal that ended the stream for good. */
  readonly failure = signal<unknown>(undefined);
  check: StreamCheck;

  private readonly closing = new AbortController();
  private attempt = new AbortController();

  constructor(
    readonly gameId: string,
    readonly ticket?: Ticket,
  ) {
    this.api = apiFor(gameId, ticket?.token);
    this.check = this.newCheck();
  }

  get isClosed() {
    return this.closing.signal.aborted;
  }

  open() {
    const { signal } = this.closing;
    const resume = () => {
      if (document.hidden) return;
      claimStream();
      this.reconnect();
    };
    const resumeIfPolling = () => mayStream() || resume();
    addEventListener("online", resume, { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    addEventListener("focus", resumeIfPolling, { signal });
    addEventListener("pointerdown", resumeIfPolling, { signal });
    document.addEventListener("visibilitychange", resume, { signal });
    onStreamLost(() => this.reconnect(), signal);
    claimStream();
    void this.follow();
  }

  close() {
    this.closing.abort();
    this.attempt.abort();
    this.check.stop();
  }

  /** Makes sure that a step which is known to exist comes soon. */
  expectStep(step: number) {
    const isStreaming = mayStream() && this.isConnected.value && !isOver(this.view.value?.table);
    if (step >= this.updates.value.length && !isStreaming) this.reconnect();
  }

  reconnect() {
    this.attempt.abort();
  }

  private newCheck(): StreamCheck {
    const alert = (problem: string) => raiseAlert(this.gameId, problem);
    const check = new StreamCheck(this.gameId, this.ticket?.seat === ARBITER, alert);
    void keptReceipts(this.gameId).then((receipts) => {
      for (const { step, head } of receipts) check.expect(step, head);
    });
    return check;
  }

  private async follow() {
    let failures = 0;
    while (!this.isClosed) {
      this.attempt = new AbortController();
      const { signal } = this.attempt;
      let waitMs = POLL_MS; // disputes and rulings can come after the end
      try {
        await this.read(signal);
        failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        if (["STEPS_LOST", "NO_SUCH_STEP"].includes(reasonOf(error))) {
          this.startAgain();
        } else if (!isTransient(error)) {
          this.failure.value = error;
          return;
        }
        failures = this.isConnected.value ? 0 : failures + 1;
        waitMs = backoffMs(failures);
        this.isConnected.value = false;
      }
      await pause(waitMs, signal);
    }
  }

  private async read(interrupt: AbortSignal) {
    const known = this.updates.value;
    const request = {
      gameId: this.gameId,
      fromStep: known.length,
      afterHead: known.at(-1)?.head,
      withSteps: true,
      drawing: true,
    };
    const reading = new AbortController();
    interrupt.addEventListener("abort", () => reading.abort());
    let watchdog = setTimeout(() => this.reconnect(), SILENCE_MS);
    try {
      for await (const message of this.api.watch(request, { signal: reading.signal })) {
        if (interrupt.aborted) return;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => this.reconnect(), SILENCE_MS);
        this.take(message);
        if (message.caughtUp && !mayStream()) return;
      }
    } finally {
      clearTimeout(watchdog);
      reading.abort();
    }
  }

  private take({ updates, steps, view }: WatchResponse) {
    for (const [at, update] of updates.entries()) this.check.add(steps[at], update);
    if (view) this.check.expect(view.step, view.head);
    batch(() => {
      this.isConnected.value = true;
      if (updates.length) this.updates.value = [...this.updates.value, ...updates];
      const old = this.view.value;
      if (!view) return;
      if (old && old.step < view.step) {
        const lines = this.updates.value.slice(old.step + 1).flatMap(linesOf);
        this.change.value = { previous: old.drawing, lines };
      }
      this.view.value = view;
    });
  }

  private startAgain() {
    const last = this.updates.value.length - 1;
    raiseAlert(this.gameId, `The server has lost steps that it had told of, up to step ${last}.`);
    this.check.stop();
    this.check = this.newCheck();
    this.updates.value = [];
  }
}

function pause(ms: number, interrupt: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, interrupt.aborted ? 0 : ms);
    interrupt.addEventListener("abort", resolve);
  });
}
