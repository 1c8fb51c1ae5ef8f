// Where a replay is, shared by its parts, and the links that move it.

import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Seat, Sentence } from "../board";
import type { Source } from "./source";

export interface Place {
  source: Source;
  step: number;
  seats: readonly Seat[];
  /** A `jump` follows a link, so it belongs in the browser's history. */
  go: (step: number, jump?: boolean) => void;
  href: (step: number) => string;
}

export const PlaceContext = createContext<Place>(undefined as never);
export const usePlace = () => useContext(PlaceContext);

export function StepLink({
  step,
  label,
  children,
}: {
  step: number;
  label?: string;
  children: ComponentChildren;
}) {
  const { go, href, source } = usePlace();
  if (step > source.last) return <>{children}</>;
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(step, true);
  };
  return (
    <a href={href(step)} aria-label={label} onClick={follow}>
      {children}
    </a>
  );
}

export function Told({ text }: { text: string }) {
  const { seats, source } = usePlace();
  return (
    <Sentence
      text={text}
      seats={seats}
      cards={source.cards}
      link={(step, words) => <StepLink step={step}>{words}</StepLink>}
    />
  );
}

/** Leads from a secret move that broke a deal to the step that showed it, and back. */
export function BreachLinks({ step }: { step: number }) {
  const { breaches } = usePlace().source;
  const notes = breaches.flatMap(({ deal, step: chosen, shown }) => {
    if (chosen === shown) return [];
    if (step === chosen) return [`This breaks deal ${deal}. It was shown at step ${shown}.`];
    return step === shown ? [`The move that broke deal ${deal} was made at step ${chosen}.`] : [];
  });
  return (
    <>
      {[...new Set(notes)].map((note) => (
        <p key={note} class="kr-breach">
          <Told text={note} />
        </p>
      ))}
    </>
  );
}
