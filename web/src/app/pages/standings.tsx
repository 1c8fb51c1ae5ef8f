// Every player's wins and promises on this server.

import { useState } from "preact/hooks";
import { apiFor } from "../client/api";
import { hex } from "../client/bytes";
import { optionsOf, Problem } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Grid, Page, useCatalog } from "../ui/page";
import { PRIVATE_LEFT_OUT, termCounts } from "../ui/text";

export function StandingsPage() {
  const { games } = useCatalog();
  const [game, setGame] = useState("");
  const { value, error } = useFetched(
    () => apiFor().listStandings({ game, pageSize: 500 }),
    [game],
  );
  const { standings = [], leftOut = [], nextPageToken } = value ?? {};
  return (
    <Page title="Standings">
      <div class="row spread">
        <h1>Standings</h1>
        <select aria-label="Game" onChange={(event) => setGame(event.currentTarget.value)}>
          {optionsOf([
            ["", "All games"],
            ...games.map(({ name, title }) => [name, title] as const),
          ])}
        </select>
      </div>
      <Problem text={error} />
      {value && !standings.length && <p>No game has been finished yet.</p>}
      {standings.length > 0 && (
        <Grid
          label="Players"
          head={["Player", "Wins", "Games", "Promises kept", "Broken", "Penalty", "Key"]}
          rows={standings.map((each) => [
            <bdi key="name">{each.name}</bdi>,
            ...[each.wins, each.games, ...termCounts(each), each.penalty],
            hex(each.key).slice(0, 8),
          ])}
        />
      )}
      {nextPageToken && <p class="aside">These are the first {standings.length}.</p>}
      {standings.some((each) => each.privateLeftOut) && <p class="aside">{PRIVATE_LEFT_OUT}</p>}
      {leftOut.map(({ games, reason }) => (
        <p key={games} class="aside">
          Left out: {games}. {reason}
        </p>
      ))}
    </Page>
  );
}
