// The server's leagues, and making one.

import { apiFor, PROMPTLY, retrying } from "../client/api";
import { newToken } from "../client/bytes";
import { allPages } from "../client/paging";
import { drafts } from "../client/storage";
import { useOperator } from "../pages/table_options";
import { Button, Form, openSheet, Problem, TextField, type Values } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Emblem, go, Page, useCatalog } from "../ui/page";
import { counted } from "../ui/text";
import { keepOrganiser } from "./organising";

export function LeaguesPage() {
  const { titleOf } = useCatalog();
  const { value, error } = useFetched(() => allPages((paging) => apiFor().listLeagues(paging)), []);
  const leagues = value?.flatMap((page) => page.leagues);
  return (
    <Page title="Leagues">
      <div class="row spread">
        <h1>Leagues</h1>
        <Button onClick={() => openSheet("Start a league", <NewLeague />)}>Start a league</Button>
      </div>
      <Problem text={error} />
      {leagues?.length === 0 && <p>This server has no league yet.</p>}
      <ul class="tiles">
        {leagues?.map(({ id, name, members, season, game, round }) => (
          <li key={id}>
            <a class="tile" href={`#/league/${id}`}>
              <Emblem game={game} />
              <span>
                <b>
                  <bdi>{name}</bdi>
                </b>
                <span>
                  {season ? `${titleOf(game)}: season ${season}, round ${round}` : "Not started"}
                </span>
                <small>{counted(members, "member")}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Page>
  );
}

function NewLeague() {
  const [operatorField, asOperator] = useOperator();
  const create = async (value: Values) => {
    // The token is kept before it is used, so that a lost answer loses no league.
    const organiserToken = drafts.get("organiser") ?? newToken();
    drafts.set("organiser", organiserToken);
    const request = { name: value("name"), organiserToken };
    const { league } = await asOperator(value, (token) =>
      retrying(() => apiFor("", token).createLeague(request, PROMPTLY)),
    );
    if (!league) return;
    keepOrganiser(league.id, league.name, organiserToken);
    drafts.delete("organiser");
    go(`/league/${league.id}`);
  };
  return (
    <Form submit="Start the league" onSubmit={create}>
      <p>You will be its organiser, on this device. Back up your keys afterwards.</p>
      <TextField label="Name" name="name" />
      {operatorField}
    </Form>
  );
}
