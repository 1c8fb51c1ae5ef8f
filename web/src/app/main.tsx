// The app's entry point: the page for each address.

import { render } from "preact";
import "../board";
import { openSeat, parseInvitation, parseLeagueInvitation } from "./client/invitations";
import { GamePage } from "./game/game_page";
import { LeaguePage } from "./league/league_page";
import { LeaguesPage } from "./league/leagues";
import { JoinLeaguePage, LeagueSeatPage } from "./league/seats";
import { HomePage } from "./pages/home";
import { JoinPage } from "./pages/join";
import { KeysPage } from "./pages/keys";
import { NewTablePage } from "./pages/new_table";
import { StandingsPage } from "./pages/standings";
import { Page, place } from "./ui/page";
import { Toast } from "./ui/toast";
import "./ui/controls.css";
import "./pages/pages.css";
import "./game/game.css";

/** Mail and chat programs may escape a link's signs. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function pageAt(address: string) {
  const invitation = parseInvitation(address);
  if (invitation) return <JoinPage key={address} invitation={invitation} />;
  const toLeague = parseLeagueInvitation(address);
  if (toLeague) return <JoinLeaguePage key={address} {...toLeague} />;

  const [start, page = "", id = "", part, detail = ""] = address.split("/");
  const number = /^\d{1,9}$/.test(detail) ? Number(detail) : undefined;
  const isId = /^[a-z2-7]{16}$/.test(id);
  if (page === "game" && isId && part === "join") {
    return <JoinPage key={address} invitation={openSeat(id, number ?? 0)} />;
  }
  if (page === "game" && isId) return <GamePage gameId={id} step={number} />;
  if (page === "league" && isId && part === "sit") {
    return <LeagueSeatPage key={address} leagueId={id} gameId={detail} />;
  }
  if (page === "league" && isId) return <LeaguePage key={id} leagueId={id} />;
  if (page === "new") return <NewTablePage key={id} name={id} />;
  if (page === "leagues") return <LeaguesPage />;
  if (page === "standings") return <StandingsPage />;
  if (page === "keys") return <KeysPage />;
  if (!start && !page) return <HomePage />;
  return (
    <Page title="Not found" narrow>
      <h1>This link is not whole</h1>
      <p>It may have been cut short on its way. Ask for it again, and copy all of it.</p>
    </Page>
  );
}

function App() {
  return (
    <>
      {pageAt(unescaped(place.value))}
      <Toast />
    </>
  );
}

render(<App />, document.body);
