// A league's members, their histories, and the organiser's changes to the roster.

import type { League_Member } from "../../gen/kifu/v1/league_pb";
import { ask, asOptions, Button, Field, openSheet, SelectField, type Values } from "../ui/forms";
import { Grid } from "../ui/page";
import { openLink } from "../ui/share";
import { counted, termCounts } from "../ui/text";
import type { LeagueScene } from "./context";

export function Roster({ scene }: { scene: LeagueScene }) {
  const { league, api, change } = scene;
  const add = async (value: Values, data: FormData) => {
    const file = data.get("file") as File;
    const lines = value("names").split("\n");
    const names = lines.map((line) => line.trim()).filter(Boolean);
    const bytes = new Uint8Array(await file.arrayBuffer());
    await change(api.importRoster({ league: league.id, names, file: bytes, fileName: file.name }));
  };
  const fields = (
    <>
      <Field label="Names, one on each line">
        <textarea name="names" rows={6} />
      </Field>
      <Field label="Or a spreadsheet">
        <input type="file" name="file" accept=".csv,.tsv,.txt,.xlsx" />
      </Field>
    </>
  );
  return (
    <>
      {league.youOrganise && (
        <div class="row">
          <Button onClick={() => ask("Add members", fields, add)}>Add members</Button>
        </div>
      )}
      {league.members.length > 0 && (
        <ul class="card places">
          {league.members.map((member) => (
            <MemberRow key={member.name} scene={scene} member={member} />
          ))}
        </ul>
      )}
    </>
  );
}

function MemberRow({ scene, member }: { scene: LeagueScene; member: League_Member }) {
  const { league, api, change } = scene;
  const { name, keys, reserve } = member;
  const about = { league: league.id, member: name };
  const invite = async () => {
    const { invitation } = await api.inviteMember(about);
    openLink(`Invite ${name}`, "Send this link to that member alone. It works once.", invitation);
  };
  const others = league.members.map((each) => each.name).filter((each) => each !== name);
  const substitute = () =>
    ask(
      "Put in a substitute",
      <>
        <p>The substitute gets {name}'s seat at every table of this season that has not ended.</p>
        <SelectField label="Substitute" name="substitute" options={asOptions(others)} />
      </>,
      (value) => change(api.substitute({ ...about, substitute: value("substitute") })),
    );
  const endKeys = () =>
    ask(
      "Sign out every device",
      `${name} will need a new invitation.`,
      () => change(Promise.all(keys.map((removeKey) => api.updateMember({ ...about, removeKey })))),
      { danger: true },
    );
  const state = [keys.length ? counted(keys.length, "device") : "not joined", reserve && "reserve"];
  return (
    <li class="taken" aria-label={name}>
      <span class="who">
        <button type="button" class="link" onClick={() => openHistory(scene, name)}>
          <bdi>{name}</bdi>
        </button>{" "}
        <small>{state.filter(Boolean).join(", ")}</small>
      </span>
      {league.youOrganise && (
        <span class="row">
          <Button kind="small" onClick={invite}>
            Invite
          </Button>
          <Button kind="small" onClick={substitute}>
            Substitute
          </Button>
          <Button
            kind="small"
            onClick={() => change(api.updateMember({ ...about, reserve: !reserve }))}
          >
            {reserve ? "Make regular" : "Make reserve"}
          </Button>
          {keys.length > 0 && (
            <Button kind="small" onClick={endKeys}>
              Sign out
            </Button>
          )}
        </span>
      )}
    </li>
  );
}

async function openHistory({ league, api }: LeagueScene, member: string) {
  const { tables } = await api.getMemberHistory({ league: league.id, member });
  const rows = tables.map(({ gameId, season, round, results }) => {
    const result = results.find((each) => each.member === member);
    return [
      <a key="game" href={`#/game/${gameId}`}>
        Season {season}, round {round}
      </a>,
      ...(result ? [result.place, Number(result.points.toFixed(2)), ...termCounts(result)] : []),
    ];
  });
  openSheet(
    member,
    <Grid label="Games" head={["Game", "Place", "Points", "Kept", "Broken"]} rows={rows} />,
  );
}
