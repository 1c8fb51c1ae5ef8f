// Making up an answer to a prompt, by touching the board or from the lists. Nothing is sent here.

import type { Any } from "@bufbuild/protobuf/wkt";
import type { Hint } from "../../gen/kifu/v1/drawing_pb";
import type { Prompt } from "../../gen/kifu/v1/view_pb";
import { sameBytes } from "../client/bytes";
import { extended } from "../client/commands";

export interface Picking {
  /** The ids touched so far, on the way to a choice or an item. */
  touched: readonly string[];
  /** A place in the prompt's choices. */
  choice?: number | undefined;
  /** Places in its selection's items, in the order chosen. */
  items: readonly number[];
}

export const NOTHING_PICKED: Picking = { touched: [], items: [] };

type Hinted = { hint?: Hint | undefined };

const targetsOf = (option?: Hinted) => option?.hint?.targets ?? [];

/** The places of the options whose targets start with what was touched. */
export const matching = (options: readonly Hinted[], touched: readonly string[]) =>
  options.flatMap((option, at) =>
    touched.every((id, place) => targetsOf(option)[place] === id) ? [at] : [],
  );

const nextTargets = (options: readonly Hinted[], touched: readonly string[]) =>
  matching(options, touched).flatMap((at) => targetsOf(options[at])[touched.length] ?? []);

const itemsOf = (prompt: Prompt) => prompt.selection?.items ?? [];

export function pickedIds(prompt: Prompt, { touched, choice, items }: Picking): Set<string> {
  const options = [prompt.choices[choice ?? -1], ...items.map((at) => itemsOf(prompt)[at])];
  return new Set([...touched, ...options.flatMap(targetsOf)]);
}

export function touchableIds(prompt: Prompt, { touched }: Picking): Set<string> {
  const options = [...prompt.choices, ...itemsOf(prompt)];
  const next = touched.length ? nextTargets(options, touched) : [];
  return new Set([...touched, ...(next.length ? next : nextTargets(options, []))]);
}

/** Adds an item or takes it out. It replaces one of its group, or the only one allowed. */
export function toggleItem(prompt: Prompt, { items }: Picking, at: number): Picking {
  if (items.includes(at)) return { touched: [], items: items.filter((each) => each !== at) };
  const group = itemsOf(prompt)[at]?.group;
  const most = prompt.selection?.most ?? 0;
  const kept = items.filter(
    (each) => most > 1 && !(group && itemsOf(prompt)[each]?.group === group),
  );
  return { touched: [], items: kept.length < most ? [...kept, at] : items };
}

export function touch(prompt: Prompt, picking: Picking, id: string): Picking {
  const { touched: before, items } = picking;
  const options = [...prompt.choices, ...itemsOf(prompt)];
  const goesOn = nextTargets(options, before).includes(id);
  if (!goesOn && before.includes(id))
    return { touched: before.slice(0, before.indexOf(id)), items };
  const touched = goesOn ? [...before, id] : [id];
  const found = matching(itemsOf(prompt), touched);
  if (found.length) return touchItems(prompt, { touched, items }, found);
  const choices = matching(prompt.choices, touched);
  return { touched, items: [], choice: choices.length === 1 ? choices[0] : undefined };
}

/** Touching one of several copies chooses another, until all are chosen. Then it frees them. */
function touchItems(prompt: Prompt, picking: Picking, found: number[]): Picking {
  const labels = new Set(found.map((at) => itemsOf(prompt)[at]?.label));
  if (labels.size > 1) return picking;
  const free = found.find((at) => !picking.items.includes(at));
  const added = free === undefined ? undefined : toggleItem(prompt, picking, free);
  if (added && added.items !== picking.items) return added;
  return { touched: [], items: picking.items.filter((at) => !found.includes(at)) };
}

export interface Answer {
  label: string;
  move: Any;
  /** The promises that it would break. It is unknown for a selection that is not also listed. */
  breaks: readonly string[] | undefined;
}

export const weightOf = (prompt: Prompt, { items }: Picking) =>
  items.reduce((sum, at) => sum + (itemsOf(prompt)[at]?.weight ?? 0), 0);

/** The move that has been picked, if it is whole. */
export function answerOf(prompt: Prompt, picking: Picking): Answer | undefined {
  const choice = prompt.choices[picking.choice ?? -1];
  if (choice?.move) return { label: choice.label, move: choice.move, breaks: choice.breaks };
  const { template, least = 0, need = 0, ordered } = prompt.selection ?? {};
  const places = ordered ? picking.items : picking.items.toSorted((a, b) => a - b);
  const items = places.flatMap((at) => itemsOf(prompt)[at] ?? []);
  if (!template || items.length < Math.max(1, least) || weightOf(prompt, picking) < need) return;
  const move = extended(template, items);
  const same = prompt.choices.find(
    (each) => each.move?.typeUrl === move.typeUrl && sameBytes(each.move.value, move.value),
  );
  return { label: items.map((item) => item.label).join(", "), move, breaks: same?.breaks };
}
