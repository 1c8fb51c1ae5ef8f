// The fields for a game's options, and for the token of a server that lets only its operator create.

import { useState } from "preact/hooks";
import type { Game, Game_Option } from "../../gen/kifu/v1/service_pb";
import { reasonOf } from "../client/api";
import { asOptions, Field, optionsOf, type Values } from "../ui/forms";
import { capital } from "../ui/text";

const fieldName = ({ name }: Game_Option) => `option ${name}`;

const isClock = ({ name }: Game_Option) => name === "deadline" || name === "time_bank";

function OptionField({ option }: { option: Game_Option }) {
  const { name, allowed, help } = option;
  const words = allowed.split(/, | or /);
  const isList = words.every((word) => !word.includes(" ")) && words.includes(option.default);
  const label = capital(name.replaceAll("_", " "));
  const others = words.filter((word) => word !== option.default);
  return (
    <Field label={label} help={isList ? help : `${help} ${capital(allowed)}.`}>
      {isList ? (
        <select name={fieldName(option)}>
          {optionsOf(asOptions([option.default, ...others]))}
        </select>
      ) : (
        <input name={fieldName(option)} defaultValue={option.default} autocomplete="off" />
      )}
    </Field>
  );
}

export const OptionFields = ({ game }: { game: Game }) => (
  <details key={game.name}>
    <summary>Clocks and rule options</summary>
    <div class="stack">
      {game.options
        .toSorted((a, b) => Number(isClock(b)) - Number(isClock(a)))
        .map((option) => (
          <OptionField key={option.name} option={option} />
        ))}
    </div>
  </details>
);

/** The options that were changed. The server fills in the rest, since one can set another. */
export const chosenOptions = (game: Game, value: Values) =>
  Object.fromEntries(
    game.options
      .filter((option) => !["", option.default].includes(value(fieldName(option))))
      .map((option) => [option.name, value(fieldName(option))]),
  );

/** A field that appears once the server has asked for the operator's token, and a call that uses it. */
export function useOperator() {
  const [isNeeded, setNeeded] = useState(false);
  const field = isNeeded && (
    <Field label="The operator's token" help="This server lets only its operator do this.">
      <input type="password" name="operator" required autocomplete="off" />
    </Field>
  );
  async function asOperator<T>(value: Values, call: (token: string) => Promise<T>): Promise<T> {
    const token = value("operator") || (sessionStorage.getItem("operator") ?? "");
    try {
      const answer = await call(token);
      sessionStorage.setItem("operator", token);
      return answer;
    } catch (error) {
      if (["BAD_TOKEN", "FORBIDDEN"].includes(reasonOf(error))) setNeeded(true);
      throw error;
    }
  }
  return [field, asOperator] as const;
}
