// Checking who took each step, and their signature (D-22).

import { create, isMessage as is } from "@bufbuild/protobuf";
import { GiveGraceSchema } from "../../gen/kifu/v1/orders_pb";
import { Actor, type Command, type Header, type Setup } from "../../gen/kifu/v1/record_pb";
import * as seating from "../../gen/kifu/v1/seating_pb";
import { sameBytes } from "../client/bytes";
import { commandBytes, signedBy } from "../client/proofs";
import { Member, Members } from "./members";
import { OrderCheck } from "./orders";
import { FalseStep, NO_SEAT, type OpenedStep, sharedName } from "./steps";

const HOSTS_ACTIONS = [
  ...["Setup", "ReplaceToken", "UpgradeRules"],
  ...["RemovePlayer", "CancelTable", "GiveGrace"],
];

/** Checks a game's steps in order. `heads` has the chain's head after each earlier step. */
export class SignatureCheck {
  private readonly members: Members;
  private readonly orders = new OrderCheck();

  constructor(
    private readonly gameId: string,
    private readonly setup: Setup,
    private readonly heads: readonly Uint8Array[],
  ) {
    this.members = new Members(gameId, setup);
  }

  add(step: OpenedStep) {
    if (!step.command && (step.isWhole || step.seat === step.header.seat)) {
      throw new FalseStep("holds no action");
    }
    this.noteJoins(step);
    this.members.before(step);
    this.checkActor(step);
    this.noteHandovers(step);
    this.orders.add(step);
    this.members.after(step);
  }

  private noteJoins({ header, publicFacts }: OpenedStep) {
    for (const fact of publicFacts) {
      const isSeat = is(fact, seating.JoinedSchema);
      if (!isSeat && !is(fact, seating.ArbiterJoinedSchema)) continue;
      const player = fact.player ?? create(seating.PlayerSchema);
      const seat = isSeat ? fact.seat : NO_SEAT;
      if (!isSeat) this.members.checkArbiter(player);
      const fits = isSeat
        ? seat >= 0 && seat < this.setup.seats && !(fact.bot && player.key.length)
        : header.by === Actor.ARBITER;
      const joins = [Actor.SEAT, Actor.BOT, Actor.ARBITER].includes(header.by);
      if (!(fits && joins && seat === header.seat) || this.members.bySeat.has(seat)) {
        throw new FalseStep("seats a player who could not join there");
      }
      const member = new Member(player, isSeat && fact.bot !== "");
      this.members.bySeat.set(seat, member);
      if (player.key.length && member.isGuest && (this.setup.sharedVersion ?? 1) >= 2) {
        throw new FalseStep("seats a player with a weak key, for which anyone can sign");
      }
    }
  }

  private noteHandovers({ header, publicFacts }: OpenedStep) {
    const isBy = (seat: number) => header.by === Actor.SEAT && header.seat === seat;
    for (const fact of publicFacts) {
      if (is(fact, seating.HandedToBotSchema)) {
        if (!isBy(fact.seat) && header.by !== Actor.ARBITER) {
          throw new FalseStep("hands over a seat without its player or the arbiter");
        }
        this.members.at(fact.seat).bot = fact.bot !== "";
      } else if (is(fact, seating.ResignedSchema)) {
        if (!isBy(fact.seat)) throw new FalseStep("resigns a seat without its player");
        Object.assign(this.members.at(fact.seat), { resigned: true, bot: false });
      }
    }
  }

  private checkActor({ header, command, action }: OpenedStep) {
    const { by, seat } = header;
    const kind = sharedName(command?.action);
    if (!by || !Actor[by]) throw new FalseStep("does not say who took it");
    if ((by === Actor.HOST || by === Actor.ARBITER) !== (seat === NO_SEAT)) {
      throw new FalseStep(`gives the ${Actor[by].toLowerCase()} the wrong seat`);
    }
    if (by === Actor.HOST) {
      if (is(action, GiveGraceSchema) && action.untilMs > header.timeMs) {
        throw new FalseStep("gives grace for an outage that had not ended");
      }
      if (HOSTS_ACTIONS.includes(kind)) return;
      throw new FalseStep("was taken by the host, which may not take it");
    }
    const actor = this.members.bySeat.get(seat);
    if (!actor) throw new FalseStep("was taken by someone who had not joined");
    if (by === Actor.BOT && !actor.bot) {
      throw new FalseStep(`was taken by a bot that seat ${seat} was not handed to`);
    }
    if (by === Actor.RESIGNED && !actor.resigned) {
      throw new FalseStep(`plays a default for seat ${seat}, which had not resigned`);
    }
    const hasDeadline = (this.setup.options.deadline ?? "none") !== "none";
    if (by === Actor.CLOCK && kind !== "WithholdShare" && !hasDeadline) {
      throw new FalseStep("was taken by a clock, in a game with no deadline");
    }
    if (by === Actor.FORCED && this.setup.options.forced_moves !== "play") {
      throw new FalseStep("plays a forced move, at a table that asks for them");
    }
    if ((by === Actor.FORCED || by === Actor.ORDER) && (actor.bot || actor.resigned)) {
      throw new FalseStep(`moves for the player of seat ${seat}, who was not playing it`);
    }
    if ((by === Actor.SEAT || by === Actor.ARBITER) && !actor.isGuest && command) {
      this.checkSignature(header, actor, command);
    }
  }

  private checkSignature({ seat, number }: Header, actor: Member, command: Command) {
    const who = seat === NO_SEAT ? "the arbiter" : `seat ${seat}`;
    if (!command.signature?.value.length) {
      throw new FalseStep(`is not signed, though ${who} has a key`);
    }
    const { value, seenStep, seenHead } = command.signature;
    const signed = commandBytes(this.gameId, seat, command);
    if (!actor.keys.some((key) => signedBy(key, value, signed))) {
      throw new FalseStep(`is not what ${who} signed`);
    }
    const head = this.heads[seenStep];
    if (seenStep >= number || !head || !sameBytes(head, seenHead)) {
      throw new FalseStep(`was signed by ${who} in another history up to step ${seenStep}`);
    }
    if (seenStep < (this.members.changedHands.get(seat) ?? 0)) {
      throw new FalseStep(`was signed before ${who} changed hands`);
    }
    if (actor.used.has(command.idempotencyKey)) {
      throw new FalseStep(`uses a command of ${who} for a second time`);
    }
    actor.used.add(command.idempotencyKey);
  }
}
