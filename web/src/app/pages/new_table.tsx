// Making a table.

import { useState } from "preact/hooks";
import type { Game } from "../../gen/kifu/v1/service_pb";
import { apiFor, PROMPTLY, retrying } from "../client/api";
import { newToken } from "../client/bytes";
import { gameIdOf } from "../client/proofs";
import { ARBITER, hostings } from "../client/storage";
import { Check, Form, type Options, SelectField, type Values } from "../ui/forms";
import { Emblem, Page, redirect, useCatalog } from "../ui/page";
import { chosenOptions, OptionFields, useOperator } from "./table_options";

const [ME, FRIEND] = ["(me)", "(friend)"];

export function NewTablePage({ name }: { name: string }) {
  const { games, bots } = useCatalog();
  const game = games.find((each) => each.name === name);
  return (
    <Page title="New table" narrow>
      {game ? (
        <NewTable game={game} bots={bots} />
      ) : (
        <h1>{games.length ? "This server has no such game" : "New table"}</h1>
      )}
    </Page>
  );
}

function NewTable({ game, bots }: { game: Game; bots: string[] }) {
  const [seats, setSeats] = useState(game.leastSeats);
  const [operatorField, asOperator] = useOperator();
  const sizes = [...Array(game.mostSeats + 1).keys()].slice(game.leastSeats);
  const sitters: Options = [
    [FRIEND, "A friend"],
    ...bots.map((bot) => [bot, `Bot: ${bot}`] as const),
  ];

  const create = async (value: Values, data: FormData) => {
    const chosen = data.getAll("seat").map(String);
    const people = [...chosen.keys()].filter((at) => [ME, FRIEND].includes(chosen[at] ?? ""));
    const hostToken = newToken();
    const gameId = gameIdOf(hostToken);
    const request = {
      game: game.name,
      seats,
      options: chosenOptions(game, value),
      bots: chosen.filter((_, at) => !people.includes(at)),
      botSeats: [...chosen.keys()].filter((at) => !people.includes(at)),
      open: value("open") !== "",
      arbiter: value("arbiter") !== "",
      hostToken,
    };
    const made = await asOperator(value, (token) =>
      retrying(() => apiFor(gameId, token).createTable(request, PROMPTLY)),
    );
    const invitations = Object.fromEntries(people.map((at, n) => [at, made.invitations[n] ?? ""]));
    if (made.arbiterInvitation) invitations[ARBITER] = made.arbiterInvitation;
    hostings.set(gameId, { gameId, token: hostToken, invitations });
    // Play does not wait for an arbiter, so its host sees the links before sitting down.
    const sitsNow = chosen[0] === ME && !made.arbiterInvitation;
    redirect((sitsNow && invitations[0]) || `/game/${gameId}`);
  };
  return (
    <>
      <div class="heading">
        <Emblem game={game.name} />
        <div>
          <h1>{game.title}</h1>
          <p>{game.summary}</p>
        </div>
      </div>
      <div class="card">
        <Form submit="Make the table" onSubmit={create}>
          <fieldset class="segments">
            <legend>Players</legend>
            {sizes.map((size) => (
              <label key={size}>
                <input
                  type="radio"
                  name="size"
                  checked={size === seats}
                  onChange={() => setSeats(size)}
                />
                {size}
              </label>
            ))}
          </fieldset>
          <div class="pairs">
            {[...Array(seats).keys()].map((at) => (
              <SelectField
                key={at}
                label={`Seat ${at}`}
                name="seat"
                options={at ? sitters : [[ME, "Me"], ...sitters]}
              />
            ))}
          </div>
          <Check name="open" label="Anyone may take a free seat" />
          <Check name="arbiter" label="Invite an arbiter, to rule on disputes" />
          <OptionFields game={game} />
          {operatorField}
        </Form>
      </div>
    </>
  );
}
