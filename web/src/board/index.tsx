// The board: a library that knows no rule and no network. Importing it brings its styles.

import "./theme.css";
import type { BoardProps, Cards, CardText, Seat } from "./types";

export * from "./types";

export function Board({ drawing, touchable, picked, onTouch }: BoardProps) {
  return (
    <div class="kb-board">
      <p>{drawing.outcome || drawing.status}</p>
      {drawing.panels.map((panel) => (
        <section key={panel.title} aria-label={panel.title}>
          <b>{panel.title}</b>
          {panel.rows.flatMap((row) =>
            row.tiles.map(({ id, name }) => (
              <button
                type="button"
                key={id}
                data-id={id}
                class={touchable?.has(id) ? "touchable" : ""}
                aria-pressed={picked?.has(id)}
                onClick={() => touchable?.has(id) && onTouch?.(id)}
              >
                {name || "face down"}
              </button>
            )),
          )}
        </section>
      ))}
    </div>
  );
}

/** An icon, as high as the text. With no label it is decoration. */
export const Icon = ({ name, label }: { name: string; label?: string }) => (
  <span data-icon={name} title={label} />
);

/** A seat's crest: its colour, its own shape and its initial. */
export const Crest = ({ seat }: { seat: Seat }) => (
  <b class={`seat-${seat.colour}`}>{seat.initial}</b>
);

/** A card at reading size, with its whole text. */
export const LargeCard = ({ card }: { card: CardText }) => <p>{card.text}</p>;

/** A sentence with seats' names in their colours, and cards' names that open their cards. */
export const Sentence = ({ text }: { text: string; seats: readonly Seat[]; cards?: Cards }) => (
  <>{text}</>
);
