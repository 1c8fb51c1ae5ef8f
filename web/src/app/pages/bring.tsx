// Choosing what to bring to a table: something ready-made, or a list that is pasted or uploaded.

import { useState } from "preact/hooks";
import type { GetRulesResponse } from "../../gen/kifu/v1/service_pb";
import { apiFor, retrying } from "../client/api";
import { hex } from "../client/bytes";
import { Field, optionsOf, type Values } from "../ui/forms";
import { capital } from "../ui/text";

const OWN_LIST = "own list";
const MOST_LIST_BYTES = 256 * 1024;

/** A text file as editors save it: UTF-8, UTF-16 with its mark, or else Windows 1252. */
function decodeText(data: ArrayBuffer): string {
  const mark = hex(new Uint8Array(data.slice(0, 2)));
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(data);
  } catch {
    return new TextDecoder("windows-1252").decode(data);
  }
}

export const takesBring = (rules: GetRulesResponse) =>
  rules.takesLists || rules.readyMade.length > 0;

export function BringField({ rules }: { rules: GetRulesResponse }) {
  const { readyMade, takesLists } = rules;
  const [chosen, setChosen] = useState(readyMade.length ? "" : OWN_LIST);
  const [list, setList] = useState("");
  if (!takesBring(rules)) return null;
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    const isTooLarge = file !== undefined && file.size > MOST_LIST_BYTES;
    input.setCustomValidity(isTooLarge ? "That file is too large to be a deck list." : "");
    if (file && input.reportValidity()) setList(decodeText(await file.arrayBuffer()));
  };
  return (
    <>
      <Field label="Play as">
        <select name="bring" onChange={(event) => setChosen(event.currentTarget.value)}>
          {optionsOf([
            ...(readyMade.length ? [["", "Choose for me"] as const] : []),
            ...readyMade.map((name) => [name, capital(name)] as const),
            ...(takesLists ? [[OWN_LIST, "My own list…"] as const] : []),
          ])}
        </select>
      </Field>
      {chosen === OWN_LIST && (
        <>
          <Field label="Paste the list">
            <textarea
              name="list"
              rows={6}
              required
              value={list}
              onInput={(event) => setList(event.currentTarget.value)}
            />
          </Field>
          <Field label="Or choose its file">
            <input type="file" onChange={(event) => upload(event.currentTarget)} />
          </Field>
        </>
      )}
    </>
  );
}

/** What a form's `BringField` holds, as the table's rules read it. */
export async function readBring(gameId: string, value: Values) {
  // A text with no line break would be taken for a name.
  const text = value("bring") === OWN_LIST ? `${value("list")}\n` : value("bring");
  if (!text) return undefined;
  return (await retrying(() => apiFor(gameId).readBring({ gameId, text }))).bring;
}
