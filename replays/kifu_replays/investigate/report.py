"""An investigation of many games: each is read alone, and then they are weighed together."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from kifu.v1.investigation_pb2 import Investigation
from kifu_domain.kit import ALL_SEEING, Rules, counted, invalid, listed, quoted
from kifu_domain.kit.common import PLAYERS, Player
from kifu_replays.investigate import scoring
from kifu_replays.investigate.chances import Chance, chances_in
from kifu_replays.investigate.scoring import Observation, Score
from kifu_replays.investigate.search import Line, Query, lines_in
from kifu_replays.record import Record
from kifu_replays.replay import Replay

MOST_MATCHES, MOST_EVIDENCE = 1000, 12


class GameSummary(NamedTuple):
    """All that an investigation needs of one record."""

    game_id: str
    players: Mapping[int, Sequence[tuple[int, Player]]]  # by seat: from which step, and who
    chances: Sequence[Chance]
    lines: Sequence[Line]
    skipped: str  # why some or all of its moves were not looked at

    def player(self, seat: int, step: int) -> Player:
        return next(who for since, who in reversed(self.players[seat]) if since <= step)


def summarize(record: Record, query: Query | None = None) -> GameSummary:
    replay, players = Replay.open(record), defaultdict(list)
    for step in replay.steps:
        for var, seat, player in step.changes:
            if var == PLAYERS and isinstance(player, Player):
                players[seat].append((step.number, player))
    skipped = ""
    if type(replay.rules).impact is Rules.impact:
        skipped = f"{replay.rules.title} does not say whom its moves help or harm"
    elif replay.viewer != ALL_SEEING or replay.seen_steps < len(replay):
        skipped = "a redacted record hides what other seats could have done, and their private talk"
    chances = list(chances_in(replay)) if len(players) == replay.setup.seats else []
    lines = lines_in(replay, query) if query and any(query) else []
    return GameSummary(record.game_id, dict(players), chances, lines, skipped)


class _Roster:
    """Who is who from game to game: a member of a league, a key, or failing both a name."""

    def __init__(self, members: Mapping[bytes, str]) -> None:
        self._members = members
        self._names: dict[Hashable, str] = {}

    def identify(self, player: Player) -> Hashable:
        member = self._members.get(player.key)
        identity = ("member", member) if member else player.key or player.name
        self._names[identity] = member or player.name
        return identity

    def name(self, identity: Hashable) -> str:
        name = self._names[identity]
        is_shared = isinstance(identity, bytes) and [*self._names.values()].count(name) > 1
        return (
            f"{name} ({identity.hex()[:8]})" if isinstance(identity, bytes) and is_shared else name
        )

    def find(self, name: str) -> set[Hashable]:
        wanted = name.strip().casefold()
        found = {
            each
            for each, own in self._names.items()
            if wanted in (own.casefold(), self.name(each).casefold())
        }
        if not found:
            known = listed(sorted(map(quoted, set(self._names.values())))[:20], empty="none")
            raise invalid(f"No player is called {quoted(name[:60])}; there are {known}.")
        return found


def investigate(
    games: Sequence[GameSummary], player: str = "", members: Mapping[bytes, str] | None = None
) -> Investigation:
    """`members` names the person behind each key. `player` narrows the result, not the weighing."""
    roster, by_kind, under_deals = _Roster(members or {}), defaultdict(list), Counter[Hashable]()
    for game in games:
        for seated in game.players.values():
            for _, each in seated:
                roster.identify(each)
        for chance in game.chances:
            pair = [
                roster.identify(game.player(seat, chance.step))
                for seat in (chance.seat, chance.rival)
            ]
            if chance.under_deal:
                under_deals[*pair] += 1
            elif pair[0] != pair[1]:
                by_kind[chance.kind].append(Observation(game.game_id, pair[0], pair[1], chance))
    wanted = roster.find(player) if player else None
    # A kind of favour that nobody ever did is no test.
    tested = [seen for seen in by_kind.values() if any(each.chance.favour for each in seen)]
    scores = sorted((s for seen in tested for s in scoring.scores(seen)), key=lambda s: -s.z)
    found = Investigation(games=len(games), threshold=scoring.threshold(len(scores)))
    for reason, count in Counter(game.skipped for game in games if game.skipped).items():
        found.skipped.append(f"In {counted(count, 'game')}, {reason}.")
    shown = set()
    for score in scores:
        first = score.observed[0][0]
        pair = [first.player, first.rival]
        if frozenset(pair) not in shown and (wanted is None or wanted.intersection(pair)):
            shown.add(frozenset(pair))
            names = [*map(roster.name, pair)]
            found.pairs.append(_pair(score, names, found.threshold, under_deals[*pair]))
    _add_matches(found, games, roster, wanted)
    return found


def _pair(score: Score, names: list[str], threshold: float, under_deals: int) -> Investigation.Pair:
    observed, kind = score.observed, score.observed[0][0].chance.kind
    pair = Investigation.Pair(
        players=names,
        flagged=score.z >= threshold,
        kind=kind,
        z=round(score.z, 2),
        games=len({each.game_id for each, _ in observed}),
        chances=len(observed),
        taken=round(sum(each.chance.favour for each, _ in observed), 1),
        expected=round(sum(expected for _, expected in observed), 1),
        under_deals=under_deals if kind == "moves" else 0,
    )
    if pair.flagged:
        ranked = sorted(observed, key=lambda seen: seen[1] - seen[0].chance.favour)[:MOST_EVIDENCE]
        for each, expected in sorted(
            ranked, key=lambda seen: (seen[0].game_id, seen[0].chance.step)
        ):
            if each.chance.favour > expected:
                pair.evidence.add(
                    game_id=each.game_id, step=each.chance.step, text=each.chance.text
                )
    return pair


def _add_matches(
    found: Investigation,
    games: Iterable[GameSummary],
    roster: _Roster,
    wanted: set[Hashable] | None,
) -> None:
    for game in games:
        for step, seats, text, verdict in game.lines:
            sides = [roster.identify(game.player(seat, step)) for seat in seats if seat >= 0]
            if wanted is None or wanted.intersection(sides):
                found.match_count += 1
                if found.match_count <= MOST_MATCHES:
                    names = map(roster.name, sides)
                    found.matches.add(
                        game_id=game.game_id, step=step, players=names, text=text, verdict=verdict
                    )
