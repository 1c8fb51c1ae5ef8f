// Checking that talk, offers, answers and rulings are those of their commands.
// It has no game's rules, so it takes the terms of a typed offer, and all verdicts, as they are told.

import { clone, create, isMessage as is, type Message } from "@bufbuild/protobuf";
import * as deals from "../../gen/kifu/v1/deals_pb";
import { Actor } from "../../gen/kifu/v1/record_pb";
import * as seating from "../../gen/kifu/v1/seating_pb";
import { checkPayments } from "./payments";
import { agree, FalseStep, nameOf, type OpenedStep, sameMessage, sameMessages } from "./steps";

const { OfferEnd } = deals;

/** What each fact that needs a command is called in a message. */
const NOUNS: Readonly<Record<string, string>> = {
  Said: "talk",
  Offered: "an offer",
  OfferAccepted: "an acceptance",
  OfferClosed: "an answer",
  DealMade: "a deal",
  CoinsPaid: "a payment",
  TermPaid: "a payment",
  DisputeRaised: "a dispute",
  Ruled: "a ruling",
  VerdictSet: "a ruling",
  Resigned: "a resignation",
  Joined: "a join",
};
const ACTIONS = [
  ...["Say", "Offer", "Propose", "Accept", "Decline", "WithdrawOffer"],
  ...["Pay", "Dispute", "Resign", "Join", "Ruling"],
];
const SPAN = ["scope", "firstRound", "lastRound", "nextBattle", "region"] as const;
const PAYDAY = ["dueRound", "afterBattle"] as const;

interface OpenOffer {
  offer: deals.Offered;
  awaited: Set<number>;
  securer: number | undefined;
}

const ascending = (seats: readonly number[]) => seats.toSorted((a, b) => a - b);
const othersThan = (seat: number, seats: number[]) =>
  ascending([...new Set(seats)].filter((each) => each !== seat));
const closed = (deal: number, end: deals.OfferEnd, seat: number) =>
  create(deals.OfferClosedSchema, { deal, end, seat });

/** Holds the facts of a game's steps against their commands, in order. */
export class FactCheck {
  private readonly offers = new Map<number, OpenOffer>();

  add(step: OpenedStep) {
    const action = ACTIONS.includes(nameOf(step.action)) ? step.action : undefined;
    const facts = step.facts.filter((fact) => nameOf(fact) in NOUNS);
    if (!action && !facts.length) return;
    const actors = is(action, deals.RulingSchema) ? [Actor.ARBITER] : [Actor.SEAT, Actor.BOT];
    if (action && !actors.includes(step.header.by)) {
      throw new FalseStep("holds an action that is not for its actor to take");
    }
    try {
      const told = facts.filter(needsCommand);
      const due = this.due(step, told);
      if (!sameMessages(told, due)) {
        const isIn = (list: Message[], fact: Message) => list.some((it) => sameMessage(it, fact));
        const odd = [...told, ...due].find((fact) => isIn(told, fact) !== isIn(due, fact));
        const noun = NOUNS[nameOf(odd ?? told[0])];
        throw new FalseStep(`tells of ${noun} otherwise than its command does`);
      }
      checkPayments(step, action);
    } finally {
      for (const fact of facts) this.note(fact);
    }
  }

  /** The facts that a command gives. What the rules fill in is taken from those `told`. */
  private due({ header, command, action }: OpenedStep, told: Message[]): Message[] {
    const { seat, number } = header;
    if (is(action, deals.SaySchema)) {
      return [create(deals.SaidSchema, { seat, to: ascending(action.to), text: action.text })];
    }
    if (is(action, deals.OfferSchema) || is(action, deals.ProposeSchema)) {
      const offered = this.offered(seat, number, action, told.at(-1));
      const ended = closed(action.counters, OfferEnd.COUNTERED, seat);
      return action.counters ? [ended, offered] : [offered];
    }
    if (is(action, deals.AcceptSchema)) {
      const { deal, secure } = action;
      return [
        create(deals.OfferAcceptedSchema, { deal, seat, secure }),
        ...this.made(seat, action),
      ];
    }
    if (is(action, deals.DeclineSchema)) return [closed(action.deal, OfferEnd.DECLINED, seat)];
    if (is(action, deals.WithdrawOfferSchema)) {
      return [closed(action.deal, OfferEnd.WITHDRAWN, seat)];
    }
    if (is(action, deals.DisputeSchema)) {
      const { text, deal, step } = action;
      return [create(deals.DisputeRaisedSchema, { dispute: number, seat, text, deal, step })];
    }
    if (is(action, deals.RulingSchema)) {
      const { text, dispute, deal, verdict } = action;
      const ruled = create(deals.RuledSchema, { text, dispute, void: action.void });
      const set = create(deals.VerdictSetSchema, { deal, number: action.number, verdict });
      return deal ? [ruled, set] : [ruled];
    }
    if (is(action, seating.ResignSchema)) return [create(seating.ResignedSchema, { seat })];
    if (is(action, seating.JoinSchema)) {
      const { name, key, shareCommitment, bot } = action;
      return [create(seating.JoinedSchema, { seat, player: { name, key, shareCommitment }, bot })];
    }
    if (command) return [];
    // A ruling on a private deal is secret, and so is a join with a deck.
    const hidden = header.by === Actor.ARBITER ? ["Ruled", "VerdictSet"] : ["Joined"];
    return told.filter((fact) => hidden.includes(nameOf(fact)));
  }

  private offered(seat: number, deal: number, action: deals.Offer | deals.Propose, told?: Message) {
    const { OfferedSchema } = deals;
    const due = is(told, OfferedSchema) ? clone(OfferedSchema, told) : create(OfferedSchema);
    Object.assign(due, { deal, seat, counters: action.counters });
    if (is(action, deals.OfferSchema)) {
      const named = action.terms.flatMap((term) => [term.debtor, term.creditor]);
      due.to = othersThan(seat, [...action.to, ...named]);
      due.public = action.public;
      due.secure = action.secure;
      due.terms = action.terms.map((term, at) => withScope(term, due.terms[at] ?? term));
    }
    const old = this.offers.get(action.counters)?.offer;
    if (old) {
      due.to = othersThan(seat, [old.seat, ...old.to]);
      due.public = old.public;
    }
    return due;
  }

  private made(seat: number, { deal, secure }: deals.Accept): deals.DealMade[] {
    const open = this.offers.get(deal);
    if (!open?.awaited.has(seat)) {
      throw new FalseStep("accepts an offer that was not open to its seat");
    }
    if (open.awaited.size > 1) return [];
    const { offer, securer } = open;
    return [
      create(deals.DealMadeSchema, {
        deal,
        parties: [offer.seat, ...offer.to],
        terms: offer.terms,
        public: offer.public,
        securedBy: securer ?? (secure ? seat : undefined),
      }),
    ];
  }

  private note(fact: Message) {
    if (is(fact, deals.OfferedSchema)) {
      const securer = fact.secure ? fact.seat : undefined;
      this.offers.set(fact.deal, { offer: fact, awaited: new Set(fact.to), securer });
    } else if (is(fact, deals.OfferAcceptedSchema)) {
      const open = this.offers.get(fact.deal);
      open?.awaited.delete(fact.seat);
      if (open && fact.secure) open.securer ??= fact.seat;
    } else if (is(fact, deals.OfferClosedSchema) || is(fact, deals.DealMadeSchema)) {
      this.offers.delete(fact.deal);
    }
  }
}

function needsCommand(fact: Message): boolean {
  if (is(fact, deals.OfferClosedSchema)) {
    return fact.end !== OfferEnd.EXPIRED && fact.end !== OfferEnd.LAPSED;
  }
  if (is(fact, deals.DealMadeSchema)) return !fact.implied;
  return !is(fact, deals.CoinsPaidSchema) && !is(fact, deals.TermPaidSchema);
}

/** A signed term, with its timing in the form that the rules gave it, where they choose that. */
function withScope(signed: deals.Term, told: deals.Term): deals.Term {
  const term = clone(deals.TermSchema, signed);
  const isLater = signed.firstRound || signed.nextBattle || signed.region || signed.afterBattle;
  const chosen = isLater
    ? [...SPAN, ...PAYDAY]
    : SPAN.filter((name) => signed.kind === deals.TermKind.PAY || !signed[name]);
  for (const name of chosen) Object.assign(term, { [name]: told[name] });
  if (agree(term.promise, told.promise)) term.promise = told.promise;
  for (const name of ["promise", "outcome"] as const) {
    if (term.condition && agree(term.condition[name], told.condition?.[name])) {
      term.condition[name] = told.condition?.[name];
    }
  }
  return term;
}
