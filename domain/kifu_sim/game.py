"""A game in process, for bots, search and analysis."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from kifu import labels
from kifu_catalog import games
from kifu_domain.bots import Bot, RandomBot
from kifu_domain.engine.arbiter import Resume
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import (
    ALL_SEEING,
    PHASE,
    RESULT,
    SPECTATOR,
    WAITING,
    Action,
    Bring,
    By,
    Datum,
    Move,
    Reason,
    Refusal,
    Sight,
    Table,
    View,
    chance,
    invalid,
)
from kifu_domain.kit.common import PAUSED, RESIGNED
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.step import SeenStep
from kifu_domain.prompt import Prompt
from kifu_sim import text
from kifu_sim.history import History
from kifu_sim.playout import Playout
from kifu_sim.selecting import PartialMove


class Result(NamedTuple):
    """How a game ended. `places` is by seat: 1 for a winner, then by score, resigned seats last."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


def result_of(t: Sight) -> Result | None:
    if (ended := t.value(RESULT)) is None:
        return None
    ranks = [
        (2, 0) if seat in ended.winners else (int(not t.resigned(seat)), score)
        for seat, score in enumerate(ended.scores)
    ]
    places = tuple(1 + sum(other > rank for other in ranks) for rank in ranks)
    return Result(ended.winners, places, ended.scores, ended.reason)


class Game:
    """A whole game, with all its secrets. It can be cloned and pickled.

    The same seed and moves give the same game. Where a method takes a seat, the default is `turn`.

    >>> game = Game("rising-sun", seats=2, seed=1, options={"rounds": 1})
    >>> game.turn, game.waiting
    (0, [0, 1])
    >>> game.legal_moves()[0]
    Pick(mandate='buy')
    >>> while not game.over:
    ...     game.act(game.legal_moves()[0])
    >>> sorted(game.result.places) in ([1, 1], [1, 2])
    True
    """

    def __init__(
        self,
        name: str,
        seats: int | None = None,
        *,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        pack: Datum | None = None,
        brought: Sequence[Bring | None] | None = None,
    ) -> None:
        rules, seed = games.find(name), _checked(seed)
        seats = rules.usual_seats if seats is None else seats
        if seats not in rules.seat_counts:
            least, most = rules.seat_counts[0], rules.seat_counts[-1]
            raise invalid(f"{rules.title} is for {least} to {most} seats, not {seats}.")
        if brought and len(brought) != seats:
            raise invalid(f"`brought` has one entry for each of the {seats} seats.")
        bots = [RandomBot(seed * seats + seat) for seat in range(seats)]
        texts = {option: str(value) for option, value in (options or {}).items()}
        playout = Playout(rules, pack or games.content_of(rules), bots, seed, texts, brought)
        self._referee, self._history = playout.referee, History()
        self._history.steps += playout.opening

    @classmethod
    def from_position(cls, table: Sight, *, seed: int | None = None) -> Self:
        """A game that goes on from a copy of a whole table, with new chance.

        >>> from kifu_domain.games.rising_sun.state import COINS
        >>> from kifu_sim.testing import Scenario
        >>> staged = Scenario("rising-sun", seats=2).arrange(COINS, {0: 30})
        >>> Game.from_position(staged.t, seed=1).observe(0).clans[0].coins
        30
        """
        if not isinstance(table, Table):
            raise invalid("A position is a whole table. A seat's sight has to be imagined whole.")
        if table.value(PHASE) != "playing" and not table.over:
            raise invalid("A position is a table whose game has been set up.")
        copy = table.clone()
        copy.key = b""
        return cls.of(Referee(copy, chance.fixed_secret(_checked(seed))))

    @classmethod
    def of(cls, referee: Referee, history: History | None = None) -> Self:
        """The game of a referee, such as one from `ImaginingBot.imagine`. Nothing is copied."""
        game = cls.__new__(cls)
        game._referee, game._history = referee, history or History()
        if referee.table[PAUSED][None] and not game.over:
            game._history.steps.append(referee.act(NO_SEAT, Resume(), By.ARBITER))
        game._play_for_the_resigned()
        return game

    # Looking

    @property
    def seats(self) -> range:
        return self._referee.table.seats

    @property
    def step(self) -> int:
        """The number of the last step, as a record would have it."""
        return self._referee.table.step

    @property
    def waiting(self) -> list[int]:
        """The seats that are asked to move. Several can be, for sealed moves."""
        return sorted(self._referee.table[WAITING])

    @property
    def turn(self) -> int | None:
        """The first seat that is asked, or None once the game is over."""
        return min(self._referee.table[WAITING], default=None)

    @property
    def over(self) -> bool:
        return self._referee.table.over

    @property
    def result(self) -> Result | None:
        """None while the game goes on, and if it was aborted."""
        return result_of(self._referee.table)

    def prompt(self, seat: int | None = None) -> Prompt:
        """What a seat is asked, as a `Bot` takes it. It holds until the next step."""
        prompt = self._referee.prompt(seat := self._seat(seat))
        if prompt is None:
            raise Refusal(f"Seat {seat} is not being asked.", reason=Reason.NOT_ASKED)
        return prompt

    def legal_moves(self, seat: int | None = None) -> list[Move]:
        """A seat's listed moves, the default first. Where they are too many, see `selection`."""
        prompt = None if self.over else self._referee.prompt(self._seat(seat))
        return list(prompt.moves) if prompt else []

    def selection(self, seat: int | None = None) -> PartialMove | None:
        """The seat's further legal moves, if it has any, to walk one pick at a time."""
        prompt = None if self.over else self._referee.prompt(self._seat(seat))
        return PartialMove(prompt.selection) if prompt and prompt.selection else None

    def observe(self, seat: int | None = None) -> View:
        """The game's typed view of what a seat sees, which never changes.

        >>> view = Game("lacrimosa", seats=2, seed=1).observe(0)
        >>> [(len(player.hand), player.hand_size) for player in view.players]
        [(5, 5), (0, 5)]
        """
        return self._referee.table.rules.view(self.sight(seat))

    def sight(self, seat: int | None = None) -> Sight:
        """The table as a seat, `SPECTATOR` or `ALL_SEEING` sees it. It follows the game."""
        viewer = seat if seat is not None and seat in (SPECTATOR, ALL_SEEING) else self._seat(seat)
        return self._referee.table.seen_by(viewer)

    def steps(self, seat: int | None = None) -> list[SeenStep]:
        """The steps so far as a seat saw them, for a bot's `hear`."""
        return self._history.seen_by(self._seat(seat))

    def describe(self, seat: int | None = None, *, rules: bool = True) -> str:
        """What a seat sees as text: the rules, the table, its cards' texts, the news, the moves.

        >>> print(Game("rising-sun", seats=2, seed=1).describe(0))  # doctest: +ELLIPSIS
        # Rising Sun
        ...
        Answer with one of these labels:
        - Pick Buy
        ...
        """
        steps = self._history.seen_by(seat := self._seat(seat), text.NEWS_STEPS)
        news = [fact for step in steps for fact in step.facts]
        return text.describe(self.sight(seat), news, rules=rules)

    # Playing

    def act(self, action: Move | Action | str, seat: int | None = None) -> None:
        """Make a move, by itself or by its label, or talk or deal. A `Refusal` changes nothing.

        >>> from kifu_domain.deals import Say
        >>> game = Game("rising-sun", seats=2, seed=1)
        >>> game.act(Say("Peace?"), seat=1)
        >>> game.act("Pick War")
        >>> game.waiting
        [1]
        """
        seat = self._seat(seat)
        chosen = self._labelled(action, seat) if isinstance(action, str) else action
        self._history.steps.append(self._referee.act(seat, chosen))
        self._play_for_the_resigned()

    def play_out(self, bot: Bot) -> Result | None:
        """Let one bot make every seat's moves to the end. It hears nothing, and makes no deals.

        >>> Game("lacrimosa", seats=3, seed=1).play_out(RandomBot(1)).reason
        'points'
        """
        while (seat := self.turn) is not None:
            self.act(bot.choose(self.prompt(seat)), seat)
        return self.result

    def clone(self) -> Self:
        """A copy with the same secrets and the same chance to come. Fair search uses `imagine`."""
        referee = Referee(self._referee.table.clone(), self._referee.secret)
        return self.of(referee, self._history.copy())

    def imagine(self, seat: int | None = None, *, seed: int | Random | None = None) -> Self:
        """A game that fits all that a seat has seen, with everything else drawn anew.

        >>> game = Game("lacrimosa", seats=2, seed=1)
        >>> guess = game.imagine(0, seed=2)
        >>> guess.observe(0) == game.observe(0), guess.observe(1) == game.observe(1)
        (True, False)
        """
        knowledge = self._history.knowledge(seat := self._seat(seat), self._referee.table)
        random = seed if isinstance(seed, Random) else Random(seed)
        return self.of(knowledge.imagine(self.sight(seat), random))

    def _seat(self, seat: int | None) -> int:
        if seat is None and (seat := self.turn) is None:
            raise Refusal("The game is over, so it is nobody's turn.", reason=Reason.WRONG_PHASE)
        if seat not in self.seats:
            raise invalid(f"The seats are 0 to {self.seats[-1]}, not {repr(seat)[:40]}.")
        return seat

    def _labelled(self, label: str, seat: int) -> Move:
        prompt = self.prompt(seat)
        limits, choices = prompt.selection, [move.label(prompt.table) for move in prompt.moves]
        try:
            found = labels.find(
                label, choices, [*map(limits.label, limits.items)] if limits else []
            )
        except ValueError as error:
            raise Refusal(str(error), prompt.question.clause) from None
        if isinstance(found, int):
            return prompt.moves[found]
        assert limits is not None
        return limits.move([limits.items[place] for place in found])

    def _play_for_the_resigned(self) -> None:
        referee, t = self._referee, self._referee.table
        while t[RESIGNED] and (gone := [seat for seat in self.waiting if t.resigned(seat)]):
            self._history.steps.append(referee.act(gone[0], referee.default(gone[0]), By.RESIGNED))

    def __repr__(self) -> str:
        return f"<Game {self._referee.table.rules.name}, {len(self.seats)} seats, step {self.step}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    __copy__ = clone

    def __getstate__(self) -> dict[str, Any]:
        t, history = self._referee.table, self._history
        position = history.position(t)
        return {
            "setup": t.setup,
            "secret": self._referee.secret,
            "table": _packed(t),
            "position": position and _packed(position),
            "past": [history.seen_by(seat) for seat in t.seats],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        def unpacked(step: int, changes: list[Any]) -> Table:
            t = Table(games.find(state["setup"].game), state["setup"])
            t.fold(changes)
            t.step = step
            return t

        position = state["position"] and unpacked(*state["position"])
        self._referee = Referee(unpacked(*state["table"]), state["secret"])
        self._history = History(state["past"].__getitem__, position)


def _packed(t: Table) -> tuple[int, list[Any]]:
    return t.step, [(var, *cell) for var in t.rules.vars.values() for cell in t[var].items()]


def _checked(seed: int | None) -> int:
    if seed is not None and not 0 <= seed < 2**64:
        raise invalid(f"A seed is a number from 0 to 2**64 - 1, not {seed}.")
    return secrets.randbits(63) if seed is None else seed
