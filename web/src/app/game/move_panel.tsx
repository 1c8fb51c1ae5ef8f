// What the seat is asked. A move is picked, and is sent only when it is confirmed.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Cards, Icon, openCard } from "../../board";
import type { Prompt } from "../../gen/kifu/v1/view_pb";
import { ask } from "../ui/forms";
import { Clock } from "../ui/text";
import { attempt } from "../ui/toast";
import type { Seated } from "./context";
import { answerOf, matching, NOTHING_PICKED, type Picking, toggleItem, weightOf } from "./picking";
import { openClause } from "./rules";

interface Props {
  scene: Seated;
  prompt: Prompt;
  picking: Picking;
  onPick: (picking: Picking) => void;
}

export function MovePanel(props: Props) {
  const { scene, prompt, picking, onPick } = props;
  const { seat, view } = scene;
  const answer = answerOf(prompt, picking);
  const waiting = view.waiting.find((each) => each.seat === seat.number);
  const list = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);

  useLayoutEffect(() => {
    list.current
      ?.querySelector(".choices [aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest" });
  }, [picking.choice]);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);

  const confirm = () => {
    if (!answer || seat.hasAnswered(prompt.id)) return;
    const send = () => void attempt(() => seat.act(answer.move, prompt.id));
    if (!answer.breaks?.length) return send();
    const warning = answer.breaks.map((text) => <p key={text}>{text}</p>);
    ask("This breaks your word", warning, send, { submit: "Break my word", danger: true });
  };
  const card = cardNamedIn(answer?.label ?? "", scene.cards);
  const unsure = answer && !answer.breaks ? view.dealings?.debts.filter((it) => !it.coins) : [];
  return (
    <section class="dock asked" aria-label="Your move" data-prompt={prompt.id}>
      <div class="dock-head">
        <h2 ref={heading} tabIndex={-1}>
          {prompt.text}
        </h2>
        {waiting && <Clock {...waiting} />}
        <button
          type="button"
          class="icon-button"
          aria-label={`Read rule ${prompt.clause}`}
          onClick={() => attempt(() => openClause(scene.game, prompt.clause))}
        >
          <Icon name="info" />
        </button>
      </div>
      <div class="dock-list" ref={list}>
        {view.orders.map(({ id, stopped }) => stopped && <Warning key={id} text={stopped} />)}
        {prompt.selection && <Items {...props} />}
        <Choices {...props} />
        {unsure?.map(({ text }) => (
          <Warning key={text} text={`Mind your promise: ${text}`} />
        ))}
      </div>
      <div class="dock-foot">
        <button
          type="button"
          class="button"
          disabled={!answer && !picking.touched.length && !picking.items.length}
          onClick={() => onPick(NOTHING_PICKED)}
        >
          Clear
        </button>
        {card && (
          <button
            type="button"
            class="button"
            aria-label={`Read ${card.name}`}
            onClick={() => openCard(card)}
          >
            Read
          </button>
        )}
        <button
          type="button"
          class={answer?.breaks?.length ? "button confirm danger" : "button confirm primary"}
          disabled={!answer}
          onClick={confirm}
        >
          <span>{answer ? `Confirm: ${answer.label}` : "Pick a move, then confirm"}</span>
        </button>
      </div>
    </section>
  );
}

/** The first card that a label names. It may be one that is nowhere on the board. */
function cardNamedIn(label: string, cards: Cards) {
  const named = [...cards.keys()].filter((name) => /\p{L}/u.test(name) && label.includes(name));
  named.sort((a, b) => label.indexOf(a) - label.indexOf(b) || b.length - a.length);
  return cards.get(named[0] ?? "");
}

const Warning = ({ text }: { text: string }) => <p class="warning">{text}</p>;

function Choices({ prompt, picking, onPick }: Props) {
  const shown = matching(prompt.choices, picking.touched);
  const helpOf = (place: number) => prompt.choices[shown[place] ?? -1]?.hint?.help ?? "";
  if (!shown.length) return null;
  return (
    <div class="choices">
      {prompt.selection && <p class="aside">Or take a ready answer:</p>}
      {shown.map((at, place) => {
        const { label = "", breaks = [] } = prompt.choices[at] ?? {};
        // A run of choices that do the same kind of thing is explained once, above them.
        const help = helpOf(place);
        const [isLater, isShared] = [help === helpOf(place - 1), help === helpOf(place + 1)];
        const isAlone = !isLater && !isShared;
        return [
          help && isShared && !isLater && (
            <p key={`help ${at}`} class="aside">
              {help}
            </p>
          ),
          <button
            key={at}
            type="button"
            class={isAlone ? "choice alone" : "choice"}
            aria-pressed={picking.choice === at}
            onClick={() => onPick({ touched: picking.touched, items: [], choice: at })}
          >
            <b>{label}</b>
            {isAlone && help && <small>{help}</small>}
            {breaks.length > 0 && (
              <small class="breaks">
                <Icon name="betrayal" /> Breaks a promise
              </small>
            )}
          </button>,
        ];
      })}
      {shown.length < prompt.choices.length && (
        <button
          type="button"
          class="link aside"
          onClick={() => onPick({ ...picking, touched: [] })}
        >
          Show all {prompt.choices.length} choices
        </button>
      )}
    </div>
  );
}

function Items({ prompt, picking, onPick }: Props) {
  if (!prompt.selection) return null;
  const { items, least, most, need, ordered } = prompt.selection;
  const range = least === most ? `${most}` : `${least ? `${least} to` : "up to"} ${most}`;
  const progress = need
    ? `Choose enough to make ${need}. You have ${weightOf(prompt, picking)}.`
    : `Choose ${range}${ordered ? ", in order" : ""}. You have ${picking.items.length}.`;
  const touched = matching(items, picking.touched);
  return (
    <div class="items">
      <p class="aside">
        <b aria-live="polite">{progress}</b> {items[0]?.hint?.help}
      </p>
      {(touched.length ? touched : matching(items, [])).map((at) => {
        const place = picking.items.indexOf(at);
        return (
          <button
            key={at}
            type="button"
            class="choice item"
            aria-pressed={place >= 0}
            onClick={() => onPick(toggleItem(prompt, picking, at))}
          >
            <span class="box">{place >= 0 && (ordered ? place + 1 : <Icon name="check" />)}</span>
            <b>{items[at]?.label}</b>
          </button>
        );
      })}
    </div>
  );
}
