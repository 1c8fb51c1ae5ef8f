// Forms and buttons that wait for the server, and the dialogs that hold them.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { openDialog } from "../../board";
import { messageOf } from "../client/api";
import { attempt } from "./toast";

export type Values = (name: string) => string;

interface FormProps {
  /** The label of its button. */
  submit: string;
  danger?: boolean | undefined;
  disabled?: boolean;
  onSubmit: (value: Values, data: FormData) => unknown;
  children?: ComponentChildren;
}

/** A form that cannot be sent twice at once, and shows why it failed. Success closes its dialog. */
export function Form({ submit, danger, disabled, onSubmit, children }: FormProps) {
  const [problem, setProblem] = useState("");
  const [isBusy, work] = useWork();
  const send = async (form: HTMLFormElement) => {
    const data = new FormData(form);
    setProblem("");
    try {
      await onSubmit((name) => `${data.get(name) ?? ""}`.trim(), data);
      form.closest("dialog")?.close();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void work(() => send(event.currentTarget));
      }}
    >
      {children}
      <Problem text={problem} />
      <button
        type="submit"
        class={danger ? "button danger" : "button primary"}
        disabled={disabled}
        aria-busy={isBusy}
      >
        {submit}
      </button>
    </form>
  );
}

/** Runs one piece of work at a time, and ignores any that is asked for meanwhile. */
function useWork() {
  const isRunning = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const work = async (run: () => Promise<void>) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    await run();
    isRunning.current = false;
    setBusy(false);
  };
  return [isBusy, work] as const;
}

export function Button(props: {
  kind?: string;
  onClick: () => unknown;
  children: ComponentChildren;
}) {
  const [isBusy, work] = useWork();
  return (
    <button
      type="button"
      class={`button ${props.kind ?? ""}`}
      aria-busy={isBusy}
      onClick={() => work(() => attempt(props.onClick))}
    >
      {props.children}
    </button>
  );
}

export const Problem = ({ text }: { text: string | undefined }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;

export function Field(props: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is its child */}
      <label>
        <span>{props.label}</span>
        {props.children}
      </label>
      {props.help && <small>{props.help}</small>}
    </div>
  );
}

export const TextField = (props: { label: string; name: string; optional?: boolean }) => (
  <Field label={props.label}>
    <input name={props.name} required={!props.optional} maxLength={500} autocomplete="off" />
  </Field>
);

export const NumberField = (props: {
  label: string;
  name: string;
  least: number;
  start?: number;
}) => (
  <Field label={props.label}>
    <input type="number" name={props.name} min={props.least} defaultValue={props.start} />
  </Field>
);

export type Options = readonly (readonly [value: string | number, label: string])[];

export const optionsOf = (options: Options) =>
  options.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

export const asOptions = (words: readonly string[]): Options => words.map((word) => [word, word]);

export const SelectField = (props: { label: string; name: string; options: Options }) => (
  <Field label={props.label}>
    <select name={props.name}>{optionsOf(props.options)}</select>
  </Field>
);

export const Check = ({ name, label, start }: { name: string; label: string; start?: boolean }) => (
  <label class="check">
    <input type="checkbox" name={name} defaultChecked={start} /> {label}
  </label>
);

export function openSheet(title: string, content: ComponentChildren) {
  openDialog(
    title,
    <div class="sheet stack">
      <h2>{title}</h2>
      {content}
    </div>,
  );
}

/** Asks before something is done. `body` says what follows, and holds any fields. */
export function ask(
  title: string,
  body: ComponentChildren,
  onSubmit: FormProps["onSubmit"],
  { submit = title, danger = false } = {},
) {
  openSheet(
    title,
    <Form submit={submit} danger={danger} onSubmit={onSubmit}>
      {typeof body === "string" ? <p>{body}</p> : body}
    </Form>,
  );
}
