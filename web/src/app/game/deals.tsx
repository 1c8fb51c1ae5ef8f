// The open offers, deals and disputes, and what the viewer can do about each.

import { Icon } from "../../board";
import * as deals from "../../gen/kifu/v1/deals_pb";
import { Phase } from "../../gen/kifu/v1/view_pb";
import { ask, Button, Check, NumberField, SelectField, TextField } from "../ui/forms";
import { counted, listed } from "../ui/text";
import { openRuling } from "./arbiter";
import { otherSeats, type Scene, SeatCrest, type Seated, seatName, Told } from "./context";
import { openOfferForm } from "./offer_form";

const { Verdict } = deals;

export function DealsPane({ scene }: { scene: Scene }) {
  const { seat, view, table } = scene;
  const { offers = [], deals: made = [], disputes = [] } = view.dealings ?? {};
  const isPlaying = seat && !seat.isArbiter && table.phase === Phase.PLAYING;
  const seated = isPlaying ? { ...scene, seat } : undefined;
  return (
    <div class="pane-body stack">
      {seated && (
        <div class="row">
          <Button kind="primary" onClick={() => openOfferForm(seated)}>
            <Icon name="deal" /> Make an offer
          </Button>
          {scene.rules?.stakes && <Button onClick={() => openGift(seated)}>Give coins</Button>}
        </div>
      )}
      {[...offers, ...made].map((deal) => (
        <DealCard key={deal.deal} scene={scene} deal={deal} seated={seated} />
      ))}
      {disputes.map(({ dispute, seat: from, text, deal }) => (
        <article key={dispute} class="deal disputed stack">
          <h3>
            <Told scene={scene} text={`Dispute ${dispute}, by ${seatName(scene, from)}`} />
          </h3>
          <q>{text}</q>
          {seat?.isArbiter && (
            <Button kind="primary" onClick={() => openRuling(seat, { dispute, deal })}>
              Rule on it
            </Button>
          )}
        </article>
      ))}
      {offers.length + made.length === 0 && <p class="aside">No offer or deal is open.</p>}
    </div>
  );
}

function DealCard(props: { scene: Scene; deal: deals.DealSummary; seated: Seated | undefined }) {
  const { scene, deal, seated } = props;
  const isOffer = deal.awaiting.length > 0;
  const title = `${isOffer ? "Offer" : "Deal"} ${deal.deal}`;
  const party = seated && deal.parties.includes(seated.seat.number) ? seated : undefined;
  const awaited = listed(deal.awaiting.map((at) => seatName(scene, at)));
  return (
    <article class={isOffer ? "deal offer stack" : "deal stack"} aria-label={title}>
      <div class="row">
        <h3>{title}</h3>
        {deal.parties.map((at) => (
          <SeatCrest key={at} scene={scene} seat={at} />
        ))}
        <small>
          {deal.public ? "public" : "private"}
          {deal.securedBy !== undefined && `, secured by ${seatName(scene, deal.securedBy)}`}
        </small>
      </div>
      <ol class="terms">
        {deal.terms.map((term) => (
          <li key={term.number}>
            <Told scene={scene} text={term.text} />{" "}
            {!isOffer && <VerdictTag verdict={Verdict[term.verdict].toLowerCase()} />}
            {party && !isOffer && <TermButtons scene={party} deal={deal.deal} summary={term} />}
          </li>
        ))}
      </ol>
      {isOffer && <p class="aside">Waiting for {awaited}.</p>}
      {party && (
        <div class="row">
          {isOffer ? <Answers scene={party} deal={deal} /> : <Remedies scene={party} deal={deal} />}
        </div>
      )}
    </article>
  );
}

export const VerdictTag = ({ verdict }: { verdict: string }) => (
  <span class="tag" data-verdict={verdict}>
    {verdict}
  </span>
);

function Answers({ scene, deal: offer }: { scene: Seated; deal: deals.DealSummary }) {
  const { seat, rules } = scene;
  const { deal, parties, awaiting, text, securedBy } = offer;
  if (parties[0] === seat.number) {
    return <Button onClick={() => seat.do(deals.WithdrawOfferSchema, { deal })}>Withdraw</Button>;
  }
  if (!awaiting.includes(seat.number)) return null;
  const terms = (
    <>
      <p>{text}</p>
      {rules?.stakes && securedBy === undefined && (
        <Check name="secure" label="Stake a betrayal card, so that the deal binds" />
      )}
    </>
  );
  const accept = () =>
    ask(`Accept offer ${deal}`, terms, (value) =>
      seat.do(deals.AcceptSchema, { deal, secure: value("secure") !== "" }),
    );
  const decline = () =>
    ask(`Decline offer ${deal}`, text, () => seat.do(deals.DeclineSchema, { deal }));
  return (
    <>
      <Button kind="primary" onClick={accept}>
        Accept
      </Button>
      <Button onClick={() => openOfferForm(scene, deal)}>Counter</Button>
      <Button onClick={decline}>Decline</Button>
    </>
  );
}

function TermButtons(props: { scene: Seated; deal: number; summary: deals.TermSummary }) {
  const { scene, deal, summary } = props;
  const { seat, view } = scene;
  const { number, term, text, verdict } = summary;
  const debt = view.dealings?.debts.find((each) => each.deal === deal && each.number === number);
  if (debt?.coins) {
    const { creditor: to, coins } = debt;
    const title = `Pay ${seatName(scene, to)} ${counted(coins, "coin")}`;
    const pay = () => ask(title, text, () => seat.do(deals.PaySchema, { to, coins, deal }));
    return (
      <Button kind={debt.due ? "small primary" : "small"} onClick={pay}>
        Pay
      </Button>
    );
  }
  if (verdict !== Verdict.OPEN || term?.creditor !== seat.number) return null;
  const release = () =>
    ask("Release this promise", `It will no longer be owed to you: ${text}`, () =>
      seat.do(deals.ReleaseSchema, { deal, number }),
    );
  return (
    <Button kind="small" onClick={release}>
      Release
    </Button>
  );
}

function Remedies({ scene, deal: made }: { scene: Seated; deal: deals.DealSummary }) {
  const { seat, view, rules } = scene;
  const { deal } = made;
  const owed = view.dealings?.debts.filter((debt) => debt.deal === deal) ?? [];
  const victims = otherSeats(scene).filter(([at]) => owed.some((debt) => debt.creditor === at));
  const betray = () =>
    ask(
      "Play a betrayal card",
      <>
        <p>This breaks what you owe under deal {deal}, and everyone sees it.</p>
        <SelectField label="Against" name="victim" options={victims} />
      </>,
      (value) => seat.do(deals.BetraySchema, { deal, victim: Number(value("victim")) }),
      { danger: true },
    );
  return (
    <>
      {rules?.stakes && victims.length > 0 && (
        <Button kind="small" onClick={betray}>
          Betray
        </Button>
      )}
      <Button kind="small" onClick={() => openDispute(scene, deal)}>
        Dispute
      </Button>
    </>
  );
}

function openGift(scene: Seated) {
  ask(
    "Give coins",
    <>
      <p>They count towards what you owe that seat, oldest first. Everyone sees the payment.</p>
      <SelectField label="To" name="to" options={otherSeats(scene)} />
      <NumberField label="Coins" name="coins" least={1} start={1} />
    </>,
    (value) =>
      scene.seat.do(deals.PaySchema, { to: Number(value("to")), coins: Number(value("coins")) }),
  );
}

/** Asks for a complaint about a deal, or else about one of the latest steps. */
export function openDispute(scene: Seated, deal = 0) {
  const steps = scene.game.updates.value
    .filter(({ story }) => story.length)
    .slice(-200)
    .reverse()
    .map(({ step, story }) => [step, `${step}. ${story[0]?.slice(0, 80)}`] as const);
  ask(
    deal ? `Dispute deal ${deal}` : "Raise a dispute",
    <>
      <p>Everyone sees your complaint, and the arbiter rules on it.</p>
      {!deal && <SelectField label="About step" name="step" options={steps} />}
      <TextField label="What is wrong" name="text" />
    </>,
    (value) => {
      const step = deal ? undefined : Number(value("step"));
      return scene.seat.do(deals.DisputeSchema, { text: value("text"), deal, step });
    },
  );
}
