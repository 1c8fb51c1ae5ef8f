// Checking that each move made under an order's name has a signed order behind it (D-34).
// It cannot tell which move a standing order gives. Another seat's orders are secret, and unchecked.

import { isMessage as is } from "@bufbuild/protobuf";
import type { Any } from "@bufbuild/protobuf/wkt";
import * as orders from "../../gen/kifu/v1/orders_pb";
import { Actor } from "../../gen/kifu/v1/record_pb";
import { EjectedSchema, SeatTakenOverSchema } from "../../gen/kifu/v1/seating_pb";
import { agree, FalseStep, type OpenedStep } from "./steps";

/** By the step that gave it: a queued move, or nothing for a standing order. */
type InForce = Map<number, Any | undefined>;

export class OrderCheck {
  private readonly bySeat = new Map<number, InForce>();
  /** The seats that have taken a hidden step. */
  private readonly mayHaveOrders = new Set<number>();

  add(step: OpenedStep) {
    if (step.header.by === Actor.SEAT) this.noteCommand(step);
    if (step.header.by === Actor.ORDER) this.checkMove(step);
    for (const fact of step.facts) {
      if (is(fact, orders.OrdersEndedSchema)) {
        for (const order of fact.orders) this.inForce(fact.seat).delete(order);
      } else if (is(fact, SeatTakenOverSchema) || is(fact, EjectedSchema)) {
        this.bySeat.delete(fact.seat);
        this.mayHaveOrders.delete(fact.seat);
      }
    }
  }

  private inForce(seat: number): InForce {
    const given = this.bySeat.get(seat) ?? new Map();
    this.bySeat.set(seat, given);
    return given;
  }

  private noteCommand({ header: { seat, number }, command, action }: OpenedStep) {
    const given = this.inForce(seat);
    if (!command) this.mayHaveOrders.add(seat);
    if (is(action, orders.GiveOrderSchema)) given.set(number, undefined);
    if (is(action, orders.QueueMoveSchema)) given.set(number, action.move);
    if (is(action, orders.CancelOrderSchema)) {
      if (action.order) given.delete(action.order);
      else given.clear();
    }
  }

  private checkMove(step: OpenedStep) {
    const { seat } = step.header;
    const given = this.inForce(seat);
    if (!step.isWhole && step.seat !== seat) {
      if (given.size || this.mayHaveOrders.has(seat)) return;
      throw new FalseStep(`follows an order, though seat ${seat} can have given none`);
    }
    const named = step.facts.find((fact) => is(fact, orders.OrderFollowedSchema))?.order ?? 0;
    if (!given.has(named) || !step.command) {
      throw new FalseStep(`follows an order that seat ${seat} does not have in force`);
    }
    const queued = given.get(named);
    if (!queued) return;
    given.delete(named);
    if (!agree(queued, step.command.action)) {
      throw new FalseStep(`plays another move than seat ${seat} queued at step ${named}`);
    }
  }
}
