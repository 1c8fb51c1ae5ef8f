// Checking that a payment is its command's own, or for a term that the viewer sees, or between others.

import { isMessage as is, type Message } from "@bufbuild/protobuf";
import * as deals from "../../gen/kifu/v1/deals_pb";
import { FalseStep, nameOf, type OpenedStep } from "./steps";

interface Payment {
  payer: number;
  payee: number;
  coins: number;
}

const written = (payments: Payment[]) =>
  payments.map(({ payer, payee, coins }) => `${payer} ${payee} ${coins}`).join();

const isPaidAtOnce = (term: deals.Term) =>
  term.kind === deals.TermKind.PAY && !(term.condition || term.dueRound || term.afterBattle);

export function checkPayments(step: OpenedStep, action: Message | undefined) {
  const { seat } = step.header;
  const moved = step.facts.filter((fact) => is(fact, deals.CoinsPaidSchema));
  const counted = step.facts.filter((fact) => is(fact, deals.TermPaidSchema));
  const byHand = counted.filter((fact) => !fact.collected);
  let fits = byHand.length === 0;
  if (is(action, deals.PaySchema)) {
    const own = { payer: seat, payee: action.to, coins: action.coins };
    fits =
      written(moved.splice(0, 1)) === written([own]) &&
      byHand.every(({ payer, payee }) => payer === seat && payee === action.to) &&
      byHand.reduce((sum, { coins }) => sum + coins, 0) <= action.coins;
  } else if (is(action, deals.AcceptSchema)) {
    const atOnce = step.facts
      .flatMap((fact) => (is(fact, deals.DealMadeSchema) ? fact.terms : []))
      .filter(isPaidAtOnce)
      .map(({ debtor, creditor, coins }) => ({ payer: debtor, payee: creditor, coins }));
    fits = [atOnce, moved.slice(0, byHand.length)].every((it) => written(it) === written(byHand));
  } else if (!step.command || nameOf(step.action) === "PayWhatIsDue") {
    fits = byHand.every(({ payer }) => payer === seat);
  }
  for (const payment of counted) {
    const at = moved.findIndex((each) => written([each]) === written([payment]));
    if (at >= 0) moved.splice(at, 1);
  }
  const seesAll = step.isWhole || (action !== undefined && nameOf(action) !== "Resign");
  const isOwn = ({ payer, payee }: Payment) => step.seat === payer || step.seat === payee;
  if (!fits || moved.some((payment) => seesAll || isOwn(payment))) {
    throw new FalseStep("tells of a payment otherwise than its command does");
  }
}
