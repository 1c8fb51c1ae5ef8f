// A league member's seat in a game that ended before this device was linked.

import type { Table } from "../../gen/kifu/v1/view_pb";
import { apiFor } from "../client/api";
import { parseInvitation } from "../client/invitations";
import { join, reclaimSeat, seatOf } from "../client/joining";
import { type Membership, memberships } from "../client/storage";
import { Button } from "../ui/forms";
import { useFetched } from "../ui/hooks";
import { Banner } from "./notices";

/** This browser's membership that held a seat when the game ended, if its key is new to the seat. */
async function memberAt(table: Table): Promise<Membership | undefined> {
  for (const member of memberships.all()) {
    const isHolder = table.seats.some(
      ({ player, ejected }) => player?.name === member.name && !ejected,
    );
    if (!isHolder || !member.token || seatOf(table, member) !== undefined) continue;
    const listing = apiFor("", member.token).listLeagueSeats({ league: member.leagueId });
    const { seats } = await listing.catch(() => ({ seats: [] }));
    if (seats.some((each) => each.table?.gameId === table.gameId)) return member;
  }
  return undefined;
}

async function addKey(gameId: string, { leagueId, token, name, key }: Membership) {
  const claim = await apiFor(gameId, token).claimLeagueSeat({ league: leagueId, gameId });
  const invitation = parseInvitation(claim.invitation);
  await (invitation
    ? join(invitation, { name, key })
    : reclaimSeat(gameId, claim.seat, { name, key }));
}

export function PastSeat({ table }: { table: Table }) {
  const member = useFetched(() => memberAt(table), []).value;
  if (!member) return null;
  return (
    <Banner kind="news" icon="flag">
      <p>
        <bdi>{member.name}</bdi>, you played this game on another device.
      </p>
      <Button onClick={() => addKey(table.gameId, member)}>See it from my seat</Button>
    </Banner>
  );
}
