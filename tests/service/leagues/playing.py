"""Leagues for tests: their members, and playing their tables."""

from kifu.v1.league_pb2 import LeagueTable
from tests.support.serving import eventually

FRIENDS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def founded(client, name, names=FRIENDS):
    """A league as its organiser has it, and as each member does."""
    league = client.create_league(name)
    members = league.import_roster(names).league.members
    return league, {each.name: client.join_league(each.invitation) for each in members}


def tables_of(league, round):
    """The latest season's tables of a round, once they are made."""

    def made():
        tables = league.get().seasons[-1].rounds[round - 1].tables
        return all(table.game_id for table in tables) and list(tables)

    return eventually(made)


def sit(members, table, without=()):
    seats = [members[name].sit(table.game_id) for name in table.members if name not in without]
    for seat in seats:
        seat.show_share()
    return seats


def ended(league, table):
    """A table as it is listed once the league has taken its result in."""

    def found():
        now = (
            league.get().seasons[table.season - 1].rounds[table.round - 1].tables[table.number - 1]
        )
        return now.state != LeagueTable.STATE_OPEN and now

    return eventually(found)


def whispered_game(client, name):
    """A league, its members and its finished table, where Bo whispered to Ann. Cy is a reserve."""
    league, members = founded(client, name, ("Ann", "Bo", "Cy"))
    league.set_reserve("Cy")
    league.start_season("rising-sun", rounds=1, options={"disclosure": "arbiter"})
    (table,) = tables_of(league, 1)
    seats = dict(zip(table.members, sit(members, table), strict=True))
    seats["Bo"].say("Only for Ann", to=[seats["Ann"].number])
    seats["Bo"].resign()
    return league, members, ended(league, table)
