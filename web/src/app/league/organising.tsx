// What only a league's organiser sets up: other devices to organise from, and notices.

import { apiFor } from "../client/api";
import { organisings } from "../client/storage";
import { ask, asOptions, Button, Field, openSheet, SelectField } from "../ui/forms";
import { CopyBox } from "../ui/share";
import type { LeagueScene } from "./context";

export const keepOrganiser = (leagueId: string, leagueName: string, token: string) =>
  organisings.set(leagueId, { leagueId, leagueName, token, name: "", key: "" });

export function askForToken(leagueId: string) {
  const help =
    "It is under Settings on the device that started the league, or from `kifu league token`.";
  ask(
    "Organise on this device",
    <Field label="The organiser's token" help={help}>
      <input type="password" name="token" required autocomplete="off" />
    </Field>,
    async (value) => {
      const { league } = await apiFor("", value("token")).getLeague({ league: leagueId });
      if (!league?.youOrganise) throw new Error("That is not the organiser's token.");
      keepOrganiser(leagueId, league.name, value("token"));
    },
  );
}

export function Settings({ scene: { league, api, change } }: { scene: LeagueScene }) {
  const showToken = () =>
    openSheet("The organiser's token", [
      <p key="about">
        Whoever has it runs this league. In another browser, choose “I organise this league”. In a
        terminal, run <code>kifu league use-token</code>.
      </p>,
      <CopyBox key="token" label="Token" text={organisings.get(league.id)?.token ?? ""} />,
    ]);
  const names = asOptions(["Organiser", ...league.members.map(({ name }) => name)]);
  const send = (member: string, url: string) =>
    change(api.setDestination({ league: league.id, member, url }));
  const addDestination = () =>
    ask(
      "Send notices",
      <>
        <SelectField label="For" name="member" options={[["", "The shared channel"], ...names]} />
        <Field label="Apprise URL" help="Such as ntfys://ntfy.sh/a-long-topic">
          <input name="url" required autocomplete="off" />
        </Field>
      </>,
      (value) => send(value("member"), value("url")),
    );
  return (
    <>
      <div class="row">
        <Button onClick={addDestination}>Send notices</Button>
        <Button onClick={showToken}>Show my token</Button>
      </div>
      <p class="aside">Notices tell of turns, offers, deadlines and disputes, and of no secret.</p>
      {league.destinations.map(({ member, scheme, waiting, failed }) => (
        <div key={member} class="card row spread">
          <p>
            Notices for <bdi>{member || "the shared channel"}</bdi> go by {scheme}.{" "}
            {waiting + failed > 0 && `${waiting} to try again, ${failed} given up.`}
          </p>
          <Button kind="small" onClick={() => send(member, "")}>
            Stop
          </Button>
        </div>
      ))}
    </>
  );
}
