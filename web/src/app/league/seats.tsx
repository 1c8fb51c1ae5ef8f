// A league's member: using its invitation, and sitting down at its tables.

import { LeagueTable_State } from "../../gen/kifu/v1/league_pb";
import { apiFor, PROMPTLY, reasonOf, retrying } from "../client/api";
import { hex, newToken, randomBytes, unhex } from "../client/bytes";
import { type LeagueInvitation, parseInvitation } from "../client/invitations";
import { publicKeyOf } from "../client/joining";
import { leagueBytes, sign } from "../client/proofs";
import { drafts, type Membership, memberships } from "../client/storage";
import { JoinPage } from "../pages/join";
import { Form, Problem } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Emblem, Page, redirect, useCatalog } from "../ui/page";

const draftIdOf = (leagueId: string) => `joining/${leagueId}`;

async function joinLeague(invitation: string, leagueId: string) {
  // The key and the token are kept before they are used, so that a lost answer loses neither.
  const draftId = draftIdOf(leagueId);
  const kept = drafts.get(draftId) ?? `${hex(randomBytes(32))} ${newToken()}`;
  drafts.set(draftId, kept);
  const [key = "", token = ""] = kept.split(" ");
  const signature = sign(unhex(key), leagueBytes(leagueId, token));
  const request = { invitation, key: publicKeyOf({ name: "", key }), token, signature };
  const { leagueName, member } = await retrying(() => apiFor().joinLeague(request, PROMPTLY));
  memberships.set(leagueId, { leagueId, leagueName, name: member, key, token });
  drafts.delete(draftId);
}

function explainUsed(error: unknown): never {
  if (reasonOf(error) !== "BAD_TOKEN") throw error;
  throw new Error("This link has been used or replaced. Ask the organiser for another.");
}

export function JoinLeaguePage({ text, leagueId, code }: LeagueInvitation) {
  const enter = () => redirect(`/league/${leagueId}`);
  const { value, error } = useFetched(async () => {
    const { league } = await apiFor("", memberships.get(leagueId)?.token)
      .getLeague({ league: leagueId })
      .catch(() => apiFor().getLeague({ league: leagueId }));
    if (league?.you) {
      enter();
      return undefined;
    }
    // The invitation's code says whose it is. A join whose answer was lost has used it up.
    const asked = apiFor("", drafts.get(draftIdOf(leagueId)) ? "" : code).getLeague({
      league: leagueId,
    });
    return (await asked.catch(explainUsed)).league;
  }, []);
  return (
    <Page title="Join a league" narrow>
      <h1>
        <bdi>{value?.name ?? "A league"}</bdi>
      </h1>
      <Problem text={error} />
      {value && (
        <div class="card">
          <Form submit="Join the league" onSubmit={() => joinLeague(text, leagueId).then(enter)}>
            <p>
              This link is for <bdi>{value.you || "you"}</bdi> alone, and works once. Your tables
              will then be on this device.
            </p>
          </Form>
        </div>
      )}
    </Page>
  );
}

/** A member's open tables. Those that it sits at are among its games too. */
export function MemberTables(props: { member: Membership; onlyUnseated?: boolean }) {
  const { leagueId, leagueName, token } = props.member;
  const { titleOf } = useCatalog();
  const load = () => apiFor("", token).listLeagueSeats({ league: leagueId });
  const { value, error } = useFetched(load, [token], 5000);
  const entries = (value?.seats ?? []).filter(
    ({ table, seated }) =>
      table?.state === LeagueTable_State.OPEN && !(seated && props.onlyUnseated),
  );
  if (!entries.length) return props.onlyUnseated ? null : <Problem text={error} />;
  return (
    <section class="stack" aria-label={`Your tables in ${leagueName}`}>
      <h2>
        Your tables in <bdi>{leagueName}</bdi>
      </h2>
      <ul class="tiles">
        {entries.map(({ table, seated, yourMove }) => {
          const isUrgent = yourMove || !seated;
          const href = seated
            ? `#/game/${table?.gameId}`
            : `#/league/${leagueId}/sit/${table?.gameId}`;
          return (
            <li key={table?.gameId}>
              <a class={isUrgent ? "tile urgent" : "tile"} href={href}>
                <Emblem game={table?.game ?? ""} />
                <span>
                  <b>
                    {titleOf(table?.game)}, round {table?.round}
                  </b>
                  <bdi>{table?.members.join(", ")}</bdi>
                  <span class="row">
                    <span class={isUrgent ? "badge" : "tag"}>
                      {seated ? (yourMove ? "Your move" : "Seated") : "Take your seat"}
                    </span>
                  </span>
                </span>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** Asks the league for the way into a member's seat, whoever holds it now. */
export function LeagueSeatPage({ leagueId, gameId }: { leagueId: string; gameId: string }) {
  const member = memberships.get(leagueId);
  const { value: invitation, error } = useFetched(async () => {
    const claim = await apiFor(gameId, member?.token).claimLeagueSeat({ league: leagueId, gameId });
    if (!claim.invitation) redirect(`/game/${gameId}`);
    return parseInvitation(claim.invitation);
  }, []);
  if (invitation && member) {
    return <JoinPage invitation={invitation} member={{ name: member.name, key: member.key }} />;
  }
  return (
    <Page title="Join" narrow>
      <h1>Finding your seat…</h1>
      <Problem text={error} />
    </Page>
  );
}
