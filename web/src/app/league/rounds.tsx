// A season's rounds and tables, and what the organiser can do with them.

import { useState } from "preact/hooks";
import {
  type LeagueResult,
  type LeagueTable,
  LeagueTable_State,
  type Season,
} from "../../gen/kifu/v1/league_pb";
import type { Game } from "../../gen/kifu/v1/service_pb";
import { hex } from "../client/bytes";
import { chooseSeat } from "../client/joining";
import { openDisputes } from "../client/paging";
import { ARBITER, keepTicket } from "../client/storage";
import { chosenOptions, OptionFields } from "../pages/table_options";
import {
  ask,
  Button,
  Field,
  Form,
  NumberField,
  openSheet,
  optionsOf,
  TextField,
  type Values,
} from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { go, useCatalog } from "../ui/page";
import type { LeagueScene } from "./context";

/** Opens a table as its arbiter, whose key and token the league gives to its organiser. */
export async function arbitrate({ api, league }: LeagueScene, gameId: string, step?: number) {
  const { seats } = await api.listLeagueSeats({ league: league.id });
  const entry = seats.find(({ table }) => table?.gameId === gameId);
  if (!entry?.arbiterToken) throw new Error("That table has no arbiter yet.");
  const ticket = {
    ...{ gameId, seat: ARBITER, name: league.name, share: "", server: "", serverKey: "" },
    ...{ key: hex(entry.arbiterKey), token: entry.arbiterToken, joined: true },
  };
  keepTicket(ticket);
  chooseSeat(ticket);
  go(step === undefined ? `/game/${gameId}` : `/game/${gameId}/step/${step}`);
}

export function Disputes({ scene }: { scene: LeagueScene }) {
  const tables = scene.league.seasons.flatMap(({ rounds }) => rounds.flatMap((it) => it.tables));
  const { value } = useFetched(() => openDisputes(scene.api), [], 5000);
  return (
    <>
      {value?.map(({ gameId, step, seat }) => {
        const table = tables.find((each) => each.gameId === gameId);
        return (
          table && (
            <div key={`${gameId}/${step}`} class="card row spread">
              <p>
                <span class="badge">Open dispute</span> by <bdi>{table.members[seat]}</bdi>, in
                round {table.round} at table {table.number}
              </p>
              <Button kind="primary" onClick={() => arbitrate(scene, gameId)}>
                Hear it
              </Button>
            </div>
          )
        );
      })}
    </>
  );
}

export function Rounds({ scene, season }: { scene: LeagueScene; season: Season }) {
  return (
    <>
      {season.rounds.map(({ number, tables, byes }) => (
        <section key={number} class="stack" aria-label={`Round ${number}`}>
          <h2>Round {number}</h2>
          <ul class="tiles">
            {tables.map((table) => (
              <TableCard key={table.number} scene={scene} table={table} />
            ))}
          </ul>
          {byes.length > 0 && <p class="aside">Sitting out: {byes.join(", ")}</p>}
        </section>
      ))}
    </>
  );
}

function resultLine({ place, member, points, absent, penalty }: LeagueResult): string {
  const notes = [absent && "absent", penalty && `penalty ${penalty}`].filter(Boolean).join(", ");
  const line = `${place ? `${place}. ` : ""}${member}: ${Number(points.toFixed(2))}`;
  return notes ? `${line} (${notes})` : line;
}

function TableCard({ scene, table }: { scene: LeagueScene; table: LeagueTable }) {
  const { league, api, change } = scene;
  const { gameId, state, results, members } = table;
  const cancel = () =>
    ask(
      "Cancel the table",
      <TextField label="Reason" name="reason" />,
      (value) =>
        change(api.cancelLeagueTable({ league: league.id, gameId, reason: value("reason") })),
      { danger: true },
    );
  const lines = results.length
    ? results
        .toSorted((a, b) => Number(!a.place) - Number(!b.place) || a.place - b.place)
        .map(resultLine)
    : members;
  return (
    <li class="card stack">
      <div class="row spread">
        <h3>Table {table.number}</h3>
        <span class="tag">{LeagueTable_State[state].toLowerCase()}</span>
      </div>
      <div>
        {lines.map((line) => (
          <p key={line}>
            <bdi>{line}</bdi>
          </p>
        ))}
      </div>
      {table.cancellation && <q>{table.cancellation}</q>}
      {gameId && (
        <div class="row">
          <a class="button small" href={`#/game/${gameId}`}>
            Open
          </a>
          {league.youOrganise && (
            <Button kind="small" onClick={() => arbitrate(scene, gameId)}>
              Arbitrate
            </Button>
          )}
          {league.youOrganise && state === LeagueTable_State.OPEN && (
            <Button kind="small" onClick={cancel}>
              Cancel
            </Button>
          )}
        </div>
      )}
    </li>
  );
}

export function SeasonButtons({ scene }: { scene: LeagueScene }) {
  const { league, api, change } = scene;
  const { games } = useCatalog();
  const season = league.seasons.at(-1);
  const round = season?.rounds.find(({ startedMs }) => !startedMs)?.number;
  if (!season || season.over) {
    const start = () => openSheet("Start a season", <NewSeason scene={scene} games={games} />);
    return (
      <Button kind="primary" onClick={start}>
        Start a season
      </Button>
    );
  }
  const start = () =>
    ask(`Start round ${round} now`, "Otherwise it starts when this round's last table ends.", () =>
      change(api.startRound({ league: league.id, round })),
    );
  return round ? <Button onClick={start}>Start round {round} now</Button> : null;
}

function NewSeason({
  scene: { league, api, change },
  games,
}: {
  scene: LeagueScene;
  games: Game[];
}) {
  const [place, setPlace] = useState(0);
  const game = games[place];
  if (!game) return null;
  const start = (value: Values) =>
    change(
      api.startSeason({
        league: league.id,
        game: game.name,
        seats: Number(value("seats")),
        rounds: Number(value("rounds")),
        options: chosenOptions(game, value),
        number: league.seasons.length + 1,
      }),
    );
  return (
    <Form submit="Start the first round" onSubmit={start}>
      <Field label="Game">
        <select onChange={(event) => setPlace(event.currentTarget.selectedIndex)}>
          {optionsOf(games.map(({ name, title }) => [name, title]))}
        </select>
      </Field>
      <div class="pairs">
        <NumberField label="Players at a table" name="seats" least={game.leastSeats} />
        <NumberField label="Rounds" name="rounds" least={1} />
      </div>
      <p class="aside">Left empty, they are chosen so that everyone meets everyone.</p>
      <OptionFields game={game} />
    </Form>
  );
}
