"""A league as the API's messages, with as much as one caller may see."""

from dataclasses import asdict

from kifu.addresses import Address, LeagueInvitation
from kifu.v1 import league_pb2 as api
from kifu_domain.kit.options import DISCLOSURE
from kifu_domain.league.league import League
from kifu_domain.league.standings import Ratings, points_of, round_points, standings
from kifu_domain.league.values import LeagueTable, Member, Result, Season, Terms
from kifu_service.server.leagues.credentials import LeagueCaller, invitation_code


class LeagueView:
    """One league, for one caller."""

    def __init__(self, league: League, caller: LeagueCaller, server: Address) -> None:
        self._league, self._caller, self._server = league, caller, server

    def league(self) -> api.League:
        league, caller = self._league, self._caller
        members = [
            api.League.Member(
                name=member.name,
                keys=member.tokens,
                reserve=member.reserve,
                invitation=self.invitation(member) if caller.is_organiser else "",
            )
            for member in league.members.values()
        ]
        ratings, seasons = Ratings(), []
        for season in league.seasons:
            ratings.add(season)
            seasons.append(self._season(season, ratings))
        return api.League(
            id=league.id,
            name=league.name,
            members=members,
            seasons=seasons,
            you=caller.member,
            you_organise=caller.is_organiser,
        )

    def invitation(self, member: Member) -> str:
        code = invitation_code(self._league, member)
        return (
            str(LeagueInvitation(self._server, self._league.id, code)) if member.is_invited else ""
        )

    def table(self, table: LeagueTable) -> api.LeagueTable:
        results = [
            api.LeagueResult(
                member=result.member,
                seat=result.seat,
                place=result.place,
                points=round_points(points_of(table, result)),
                won=result.won,
                absent=result.absent,
                penalty=result.penalty,
                missed_deadlines=result.missed_deadlines,
                **asdict(self._terms(table, result)),
            )
            for result in table.results
        ]
        return api.LeagueTable(
            **asdict(table.fixture),
            game=self._league.season_of(table).game,
            game_id=table.game_id,
            state=api.LeagueTable.State.Value(f"STATE_{table.state.upper()}"),
            members=table.members,
            results=results,
            cancellation=table.ending.reason if table.ending else "",
            substitutions=[
                api.LeagueTable.Substitution(**s._asdict()) for s in table.substitutions
            ],
        )

    def history(self, member: str) -> api.GetMemberHistoryResponse:
        league, ratings = self._league, Ratings()
        for season in league.seasons:
            ratings.add(season)
        totals = standings(league.seasons, ratings, self._terms, [member])
        return api.GetMemberHistoryResponse(
            tables=[self.table(t) for t in league.tables if t.game_id and t.has_seated(member)],
            totals=next(api.LeagueStanding(**asdict(s)) for s in totals if s.member == member),
        )

    def _terms(self, table: LeagueTable, result: Result) -> Terms:
        is_public = self._league.season_of(table).options[DISCLOSURE.name] == "public"
        return result.terms if is_public or self._caller.is_organiser else result.public_terms

    def _season(self, season: Season, ratings: Ratings) -> api.Season:
        rounds = [
            api.Season.Round(
                number=each.number,
                started_ms=int(each.started.timestamp() * 1000) if each.started else 0,
                tables=map(self.table, each.tables),
                byes=each.byes,
            )
            for each in season.rounds
        ]
        rows = standings([season], ratings, self._terms)
        return api.Season(
            number=season.number,
            game=season.game,
            options=season.options,
            rounds=rounds,
            over=season.is_over,
            standings=[api.LeagueStanding(**asdict(row)) for row in rows],
            seating_seconds=int(season.seating.total_seconds()),
        )
