// Making an offer: picking terms or typing them, and reading the server's preview before it is sent.

import { useEffect, useState } from "preact/hooks";
import { OfferSchema } from "../../gen/kifu/v1/deals_pb";
import type {
  ListDealTermsResponse,
  PreviewDealResponse,
  TermForm,
} from "../../gen/kifu/v1/service_pb";
import { ticketId } from "../client/storage";
import { Field, Form, openSheet, optionsOf, Problem } from "../ui/forms";
import { useDraft, useFetched, useSettled } from "../ui/hooks";
import { type Seated, seatName } from "./context";

export async function openOfferForm(scene: Seated, counters = 0) {
  const { api, gameId } = scene.game;
  const terms = await api.listDealTerms({ gameId, counters });
  const title = counters ? `Counter offer ${counters}` : "Make an offer";
  openSheet(title, <OfferForm scene={scene} counters={counters} terms={terms} />);
}

interface Props {
  scene: Seated;
  counters: number;
  terms: ListDealTermsResponse;
}

function OfferForm({ scene, counters, terms }: Props) {
  const { seat, game, rules } = scene;
  const [typed, setTyped] = useDraft(`${ticketId(seat.ticket)}/offer/${counters}`);
  const [marks, setMarks] = useState<string[]>([]);
  useEffect(() => void (typed || setTyped(terms.openingText)), []);
  const prefix = marks.map((mark) => `${mark}: `).join("");
  const text = typed.trim() && prefix + typed.trim();
  const settled = useSettled(text);
  const { value: read, error } = useFetched(async () => {
    const request = { gameId: game.gameId, text: settled, counters };
    return { text: settled, preview: settled ? await game.api.previewDeal(request) : undefined };
  }, [settled]);
  const offer = read?.text === text ? read.preview?.offer : undefined;

  const send = async () => {
    const sending = seat.do(OfferSchema, offer);
    setTyped(""); // it is stored now, so a reload must not offer it for sending again
    try {
      await sending;
    } catch (refusal) {
      setTyped(typed);
      throw refusal;
    }
  };
  const mark = (word: string, label: string) => (
    <label class="check">
      <input
        type="checkbox"
        onChange={({ currentTarget: { checked } }) =>
          setMarks(checked ? [...marks, word].sort() : marks.filter((each) => each !== word))
        }
      />
      {label}
    </label>
  );
  return (
    <Form submit="Send the offer" disabled={!offer} onSubmit={send}>
      <TermPicker
        scene={scene}
        terms={terms}
        earlier={read?.preview?.termTexts.length ?? 0}
        onAdd={(term) => setTyped(typed.trim() ? `${typed.trim()}; ${term}` : term)}
      />
      <Field label="The offer, which you can also type">
        <textarea
          rows={2}
          maxLength={1000}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <div class="row">
        {!counters && mark("public", "Show it to everyone")}
        {rules?.stakes && mark("secured", "Stake a betrayal card")}
      </div>
      <Problem text={error} />
      <div aria-live="polite">
        {read?.preview && <Preview text={read.text} read={read.preview} />}
      </div>
    </Form>
  );
}

function Preview({ text, read }: { text: string; read: PreviewDealResponse }) {
  if (read.fault) {
    const { start, end, message } = read.fault;
    const part = (from: number, to?: number) => [...text].slice(from, to).join("");
    return (
      <div class="preview faulty stack">
        <p>
          {part(0, start)}
          <mark>{part(start, end) || " …"}</mark>
          {part(end)}
        </p>
        <p>{message}</p>
      </div>
    );
  }
  return (
    <div class="preview stack">
      <b>{read.audience}</b>
      <p>{read.text}</p>
      {read.warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
    </div>
  );
}

interface PickerProps {
  scene: Seated;
  terms: ListDealTermsResponse;
  /** How many terms the offer has so far. */
  earlier: number;
  onAdd: (term: string) => void;
}

/** A form, by its place in its list, and the option taken for each of its choices. */
interface Filling {
  form: number;
  options: Readonly<Record<number, number>>;
}

function TermPicker({ scene, terms, earlier, onAdd }: PickerProps) {
  const [term, setTerm] = useState<Filling>({ form: 0, options: {} });
  const [condition, setCondition] = useState<Filling>({ form: -1, options: {} });
  if (!terms.terms.length) return null;

  const textOf = (form: TermForm | undefined, { options }: Filling) =>
    form?.choices.map((at) => terms.choices[at]?.options[options[at] ?? 0]?.text).join("") ?? "";
  // After the forms of conditions come the earlier terms, as "term 1 is kept".
  const keptTerm = condition.form - terms.conditions.length + 1;
  const add = () => {
    const needed =
      keptTerm > 0
        ? `term ${keptTerm} is kept`
        : textOf(terms.conditions[condition.form], condition);
    onAdd(textOf(terms.terms[term.form], term) + (needed && ` if ${needed}`));
    setCondition({ form: -1, options: {} });
  };
  const grouped = (forms: TermForm[]) => {
    const who = (seat: number) => (seat === scene.seat.number ? "You" : seatName(scene, seat));
    const labelOf = ({ seat, label }: TermForm) => `${who(seat)}: ${label}`;
    const titleOf = ({ seat, isMove }: TermForm) => who(seat) + (isMove ? ": any move" : "");
    const titles = forms.toSorted((a, b) => Number(a.isMove) - Number(b.isMove)).map(titleOf);
    return [...new Set(titles)].map((title) => (
      <optgroup key={title} label={title}>
        {optionsOf(
          forms.flatMap((form, at) => (titleOf(form) === title ? [[at, labelOf(form)]] : [])),
        )}
      </optgroup>
    ));
  };
  const details = (form: TermForm | undefined, filling: Filling, set: (to: Filling) => void) =>
    form?.choices.map((at) => {
      const { name = "", options = [] } = terms.choices[at] ?? {};
      const choose = (option: number) =>
        set({ ...filling, options: { ...filling.options, [at]: option } });
      return (
        options.length > 1 && (
          <Field key={at} label={name}>
            <select
              value={filling.options[at] ?? 0}
              onChange={(event) => choose(event.currentTarget.selectedIndex)}
            >
              {optionsOf(options.map(({ label }, place) => [place, label]))}
            </select>
          </Field>
        )
      );
    });
  return (
    <fieldset class="picker">
      <legend>Pick a term</legend>
      <Field label="Promise">
        <select
          value={term.form}
          onChange={(event) => setTerm({ form: Number(event.currentTarget.value), options: {} })}
        >
          {grouped(terms.terms)}
        </select>
      </Field>
      {details(terms.terms[term.form], term, setTerm)}
      <Field label="Only if">
        <select
          value={condition.form}
          onChange={(event) =>
            setCondition({ form: Number(event.currentTarget.value), options: {} })
          }
        >
          <option value={-1}>No condition</option>
          {Array.from({ length: earlier }, (_, at) => (
            <option key={at} value={terms.conditions.length + at}>
              Term {at + 1} is kept
            </option>
          ))}
          {grouped(terms.conditions)}
        </select>
      </Field>
      {details(terms.conditions[condition.form], condition, setCondition)}
      <button type="button" class="button" onClick={add}>
        Add this term
      </button>
    </fieldset>
  );
}
