// A league: its standings, rounds and roster, and for its organiser, disputes and the investigation.

import { useState } from "preact/hooks";
import type { Season } from "../../gen/kifu/v1/league_pb";
import { apiFor } from "../client/api";
import { memberships, organisings } from "../client/storage";
import { Button, optionsOf, Problem } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Grid, Page, useCatalog } from "../ui/page";
import { openLink } from "../ui/share";
import { PRIVATE_LEFT_OUT, termCounts } from "../ui/text";
import type { LeagueScene } from "./context";
import { Investigation } from "./investigation";
import { askForToken, Settings } from "./organising";
import { Roster } from "./roster";
import { Disputes, Rounds, SeasonButtons } from "./rounds";
import { MemberTables } from "./seats";

export function LeaguePage({ leagueId }: { leagueId: string }) {
  const { titleOf } = useCatalog();
  const member = memberships.get(leagueId);
  const token = (organisings.get(leagueId) ?? member)?.token;
  const api = apiFor("", token);
  const { value, error, reload } = useFetched(
    () => api.getLeague({ league: leagueId }),
    [token],
    5000,
  );
  const [chosenTab, setTab] = useState("");
  const [number, setNumber] = useState(0);
  const league = value?.league;
  if (!league) {
    return (
      <Page title="League">
        <h1>League</h1>
        <Problem text={error} />
      </Page>
    );
  }
  const scene: LeagueScene = { league, api, change: (call) => call.then(reload) };
  const season = league.seasons[number - 1] ?? league.seasons.at(-1);
  const tabs = season ? ["Standings", "Rounds", "Roster"] : ["Roster"];
  if (season && league.youOrganise) tabs.push("Investigate");
  if (league.youOrganise) tabs.push("Settings");
  const tab = chosenTab || tabs[0];
  const linkDevice = async () => {
    const { invitation } = await apiFor("", member?.token).inviteMember({ league: leagueId });
    openLink("Link a device", "Open this on your other device. It works once.", invitation);
  };
  return (
    <Page title={league.name}>
      <div class="row spread">
        <h1>
          <bdi>{league.name}</bdi>
        </h1>
        <div class="row">
          {season && (
            <select
              aria-label="Season"
              value={season.number}
              onChange={(event) => setNumber(Number(event.currentTarget.value))}
            >
              {optionsOf(
                league.seasons.map((it) => [it.number, `Season ${it.number}: ${titleOf(it.game)}`]),
              )}
            </select>
          )}
          {league.youOrganise && <SeasonButtons scene={scene} />}
          {member && <Button onClick={linkDevice}>Link a device</Button>}
        </div>
      </div>
      <Problem text={error} />
      {member && <MemberTables member={member} />}
      {league.youOrganise && <Disputes scene={scene} />}
      <nav class="tabs flat" aria-label="League">
        {tabs.map((each) => (
          <button key={each} type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
            {each}
          </button>
        ))}
      </nav>
      {tab === "Standings" && season && <Standings season={season} />}
      {tab === "Rounds" && season && <Rounds scene={scene} season={season} />}
      {tab === "Roster" && <Roster scene={scene} />}
      {tab === "Investigate" && <Investigation scene={scene} />}
      {tab === "Settings" && <Settings scene={scene} />}
      {!league.youOrganise && (
        <button type="button" class="link" onClick={() => askForToken(leagueId)}>
          I organise this league
        </button>
      )}
    </Page>
  );
}

function Standings({ season: { standings } }: { season: Season }) {
  return (
    <>
      <Grid
        label="Standings"
        head={[
          "Member",
          "Points",
          "Wins",
          "Games",
          "Rating",
          "Kept",
          "Broken",
          "Missed deadlines",
          "Absent",
          "Penalty",
        ]}
        rows={standings.map((each) => [
          <bdi key="name">
            {each.place}. {each.member}
          </bdi>,
          <b key="points">{Number(each.points.toFixed(2))}</b>,
          each.wins,
          each.games,
          `${each.rating.toFixed(1)} ± ${each.ratingDeviation.toFixed(1)}`,
          ...termCounts(each),
          each.missedDeadlines,
          each.absences,
          each.penalty,
        ])}
      />
      {standings.some((each) => each.privateLeftOut) && <p class="aside">{PRIVATE_LEFT_OUT}</p>}
    </>
  );
}
