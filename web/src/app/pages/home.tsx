// The first page: your games, those that wait for you first, and the ways to start or watch one.

import { Phase, type Table } from "../../gen/kifu/v1/view_pb";
import { apiFor } from "../client/api";
import { publicKeyOf, publicView, seatOf } from "../client/joining";
import { isOver } from "../client/live_game";
import { allPages, openDisputes } from "../client/paging";
import {
  ARBITER,
  hostings,
  memberships,
  organisings,
  ownPlayers,
  type Player,
} from "../client/storage";
import { MemberTables } from "../league/seats";
import { Problem } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Emblem, Page, useCatalog } from "../ui/page";
import { Clock, counted, listed } from "../ui/text";

const REFRESH_MS = 5000;
const RECENT = 12;

const ownSeat = (table: Table) =>
  ownPlayers()
    .map((player) => seatOf(table, player))
    .find((seat) => seat !== undefined);

function urgency(table: Table): number {
  if (table.yourMove) return Number(table.deadlineMs) || Number.MAX_SAFE_INTEGER - 2;
  return Number.MAX_SAFE_INTEGER - (isOver(table) ? 0 : 1);
}

async function loadTables() {
  const api = apiFor();
  const list = async (request: Parameters<typeof api.listTables>[0]) =>
    (await api.listTables(request)).tables;
  const tablesOf = async (player: Player) => {
    const playerKey = publicKeyOf(player);
    const pages = await allPages((paging) => api.listTables({ playerKey, ...paging }));
    return pages.flatMap(({ tables }) => tables);
  };
  const [playing, joining, ...byKey] = await Promise.all([
    list({ phase: Phase.PLAYING, pageSize: RECENT }),
    list({ phase: Phase.JOINING }),
    ...ownPlayers().map(tablesOf),
  ]);
  const found = byKey.flat().sort((a, b) => Number(a.yourMove) - Number(b.yourMove));
  const own = new Map(found.map((table) => [table.gameId, table]));
  const hosted = hostings.all().filter(({ gameId }) => !own.has(gameId));
  for (const view of await Promise.allSettled(hosted.map(({ gameId }) => publicView(gameId)))) {
    if (view.status === "rejected") continue;
    const { table } = view.value;
    own.set(table.gameId, table);
    if (isOver(table)) hostings.delete(table.gameId);
  }
  const judged = [...own.values()].some((table) => ownSeat(table) === ARBITER);
  const disputes = judged ? await openDisputes(api) : [];
  return {
    own: [...own.values()].sort(
      (a, b) => urgency(a) - urgency(b) || Number(b.createdMs - a.createdMs),
    ),
    others: [...joining.filter(({ open }) => open), ...playing].filter((it) => !own.has(it.gameId)),
    disputes: disputes.map(({ gameId }) => gameId),
  };
}

export function HomePage() {
  const { games } = useCatalog();
  const { value, error } = useFetched(loadTables, [], REFRESH_MS);
  const { own = [], others = [], disputes = [] } = value ?? {};
  const disputesAt = (table: Table) =>
    ownSeat(table) === ARBITER ? disputes.filter((id) => id === table.gameId).length : 0;
  const current = own.filter((table) => !isOver(table) || disputesAt(table));
  const waiting = own.filter((table) => table.yourMove).length;
  const section = (title: string, tables: Table[]) =>
    tables.length > 0 && (
      <section class="stack" aria-label={title}>
        <h2>{title}</h2>
        <ul class="tiles">
          {tables.map((table) => (
            <TableTile key={table.gameId} table={table} disputes={disputesAt(table)} />
          ))}
        </ul>
      </section>
    );
  return (
    <Page title={waiting ? `(${waiting}) Your move` : ""}>
      <div class={value && !own.length ? "welcome" : "visually-hidden"}>
        <h1>Games of secrets and promises</h1>
        <p>Choose a game, and send your friends a link. Every move and deal is signed and kept.</p>
      </div>
      <Problem text={error} />
      {section("Your games", current)}
      {memberships.all().map((member) => (
        <MemberTables key={member.leagueId} member={member} onlyUnseated />
      ))}
      {organisings.all().map(({ leagueId, leagueName }) => (
        <a key={leagueId} href={`#/league/${leagueId}`}>
          Organise <bdi>{leagueName}</bdi>
        </a>
      ))}
      <section class="stack" aria-label="Start a game">
        <h2>Start a game</h2>
        <ul class="tiles covers">
          {games.map(({ name, title, summary, leastSeats, mostSeats }) => (
            <li key={name}>
              <a class="tile" href={`#/new/${name}`}>
                <Emblem game={name} />
                <span>
                  <b>{title}</b>
                  <span>{summary}</span>
                  <small>
                    {leastSeats} to {mostSeats} players, or bots
                  </small>
                </span>
              </a>
            </li>
          ))}
        </ul>
      </section>
      {section("Join or watch", others)}
      {section(
        "Finished",
        own.filter((table) => !current.includes(table)),
      )}
    </Page>
  );
}

function stateOf(table: Table): string {
  const free = table.seats.filter(({ player }) => !player).length;
  const winners = table.result?.winners ?? [];
  if (table.yourMove) return "Your move";
  if (table.phase === Phase.ABORTED) return "Stopped";
  if (table.phase === Phase.FINISHED) {
    if (winners.includes(ownSeat(table) ?? -1)) return "You won";
    const names = winners.map((at) => table.seats[at]?.player?.name ?? "");
    return names.length ? `${listed(names)} won` : "No winner";
  }
  if (table.phase === Phase.PLAYING) return table.paused ? "Paused" : "In play";
  return free ? counted(free, "free seat") : "Starting";
}

function TableTile({ table, disputes }: { table: Table; disputes: number }) {
  const { titleOf } = useCatalog();
  const names = table.seats.flatMap(({ player }) => player?.name ?? []);
  const isUrgent = table.yourMove || disputes > 0;
  return (
    <li>
      <a class={isUrgent ? "tile urgent" : "tile"} href={`#/game/${table.gameId}`}>
        <Emblem game={table.game} />
        <span>
          <b>{titleOf(table.game)}</b>
          <bdi>{names.join(", ") || "Nobody yet"}</bdi>
          <span class="row">
            <span class={isUrgent ? "badge" : "tag"}>
              {disputes ? counted(disputes, "open dispute") : stateOf(table)}
            </span>
            {table.yourMove && <Clock deadlineMs={table.deadlineMs} />}
          </span>
        </span>
      </a>
    </li>
  );
}
