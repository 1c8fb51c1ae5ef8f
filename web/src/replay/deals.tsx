// The offers and deals as they stood at the step.

import { Crest, Icon } from "../board";
import { StepLink, Told, usePlace } from "./place";
import type { Deal } from "./source";

const SIGNS: Readonly<Record<string, string>> = { kept: "check", broken: "close", open: "waiting" };

export function Deals({ deals }: { deals: readonly Deal[] }) {
  const { seats } = usePlace();
  if (!deals.length) return <p class="kr-aside">No deal is open.</p>;
  return (
    <ul class="kr-deals">
      {deals.map(({ deal, parties, state, secured, terms }) => (
        <li key={deal}>
          <p>
            <StepLink step={deal}>
              {terms[0]?.verdict ? "Deal" : "Offer"} {deal}
            </StepLink>
            {parties.map((at) => seats[at] && <Crest key={at} seat={seats[at]} />)}
            {secured && <small>secured</small>}
            <span class={`kr-verdict ${state}`}>{state}</span>
          </p>
          {terms.map(({ text, verdict }, at) => (
            <p key={at} class={`kr-term ${verdict}`}>
              <Icon name={SIGNS[verdict] ?? "talk"} />
              <span>
                <Told text={text} />
                {verdict && verdict !== "open" && `: ${verdict}`}
              </span>
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
