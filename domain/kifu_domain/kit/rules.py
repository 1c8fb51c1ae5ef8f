"""The interface that a game implements. It knows nothing of transport or storage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from kifu_domain.kit.common import BROUGHT
from kifu_domain.kit.datum import Datum, datums_in
from kifu_domain.kit.effects import check_handlers
from kifu_domain.kit.flow import Action, Fact, Move, Question
from kifu_domain.kit.options import SHARED_OPTIONS, Option
from kifu_domain.kit.orders import StandingOrder
from kifu_domain.kit.promises import Promise, Scope, Stakes
from kifu_domain.kit.ranges import Ranges
from kifu_domain.kit.sight import Sight
from kifu_domain.kit.state import SHARED, State, Var
from kifu_domain.kit.table import Table
from kifu_domain.kit.win_features import WinFeatures, WinWeights, score_features

if TYPE_CHECKING:
    from kifu_domain.kit.bot import Bot
    from kifu_domain.kit.search_guide import SearchGuide

COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "White")
_PREPARED_PACKS = 16


class View(Datum, frozen=True):
    """A game's typed picture of what one viewer sees."""


class Bring(Datum, frozen=True):
    """A player's own material, such as a deck, given to `join`. Only that seat sees it."""


class Fault(NamedTuple):
    """An error in a pack, with its table, and its row counting from 0."""

    table: str
    row: int | None
    message: str

    @staticmethod
    def repeats(
        table: str, values: Iterable[Hashable], what: str, seen: set[Hashable] | None = None
    ) -> Iterator[Fault]:
        """A fault for each row whose value came before. Tables that share values share `seen`."""
        seen = set() if seen is None else seen
        for row, value in enumerate(values):
            if value in seen:
                yield Fault(table, row, f"That {what} is used twice.")
            seen.add(value)


class Listing(NamedTuple):
    """A player's list as it was read. It can be brought if it has no faults."""

    bring: Bring | None
    cards: Mapping[str, int]
    faults: Sequence[str]  # a sentence each, with its line or clause
    notes: Sequence[str] = ()  # what was left out, which is no fault


class DeckGuess(NamedTuple):
    """What a seat may have brought, and by pool, the cards of it that have not been seen."""

    bring: Bring
    unseen: Mapping[str, Sequence[Any]]


class SeenMove(NamedTuple):
    """A move's step in a redacted record. `move` is None if the viewer does not see it."""

    seat: int
    move: Move | None
    facts: Sequence[Fact]  # the game's own, as far as the viewer is told them
    asked_next: str  # the kind of the seat's next question, if the step asks it one

    @property
    def first_fact(self) -> Fact | None:
        return self.facts[0] if self.facts else None


class Rules:
    """The definition of one game. Its package exports an instance as `RULES`."""

    name: str
    title: str
    summary: str
    version: int = 1  # raised whenever the same moves would play out differently
    # The first version that this code still plays, through `Revision`s. With None it plays only
    # `version`, and a game in progress is upgraded to that.
    oldest_version: int | None = None
    seat_counts: range
    state: State
    options: tuple[Option[Any], ...] = ()
    content_type: type[Datum] | None = None  # what its packs load as
    # The message whose nested messages stand for its moves, facts, views, promises and outcomes,
    # as "module:Message". Without one they are derived from the classes, field by field in order.
    messages: str = ""
    # The module whose `draw(view, t)` gives its board, as a `kifu_replays.render.drawing.Drawing`.
    # Without one the board is made from the fields of the view.
    board: str = ""
    scopes: tuple[Scope, ...] = ("game",)
    stakes: Stakes | None = None
    score_name: str = "points"
    search_guide: SearchGuide | None = None  # for the expert, if the default will not do
    win_weights: WinWeights | None = None  # for its own `win_features`, from scripts/fit_chances.py
    # Its own standing orders, by names that never change. Any default can be ordered too (D-34).
    orders: Mapping[str, StandingOrder] = {}

    def start(self, t: Table[Any]) -> None:
        """Set the game up, once every seat has joined."""
        raise NotImplementedError

    def table_notes(self, t: Sight[Any]) -> Sequence[str]:
        """What whoever makes a table should know of its pack and options."""
        return ()

    def view(self, t: Sight[Any]) -> View:
        """All that can be seen on a table that has started."""
        raise NotImplementedError

    def scores(self, t: Sight[Any]) -> Sequence[int]:
        """Each seat's public score, as it stands."""
        raise NotImplementedError

    def census(self, t: Table[Any]) -> Counter[Hashable]:
        """Every card and piece, counted wherever it lies. Play never changes the count."""
        raise NotImplementedError

    def ranges(self, t: Table[Any]) -> Ranges:
        """What a fork's position may hold. Its types are right, and nothing else is known of it."""
        return Ranges()

    def smart_bot(self, seed: int | None) -> Bot:
        raise NotImplementedError

    def win_features(self, t: Sight[Any]) -> WinFeatures:
        """What each seat's chance to win is estimated from, in a game that is in play."""
        return score_features(t)

    def promise_worth(
        self, t: Sight[Any], promise: Promise, debtor: int, creditor: int, scope: Scope
    ) -> float:
        """How much a promise made now would do for its creditor, from 0 to 1, for bots to go by.

        It is 0 if, as far as the creditor sees, nothing in this round could go against it.
        """
        return 1

    def seat_name(self, t: Sight[Any], seat: int) -> str:
        """One capitalised word, different for each seat, also before the game starts."""
        return COLOURS[seat] if seat < len(COLOURS) else f"Seat{seat}"

    def is_eliminated(self, t: Sight[Any], seat: int) -> bool:
        """Whether the game's own rules have put a seat out, as everyone can see."""
        return False

    def standing_orders(self, t: Sight[Any], seat: int) -> Mapping[str, Action]:
        """The game's own actions that a seat can take unasked, by the label that a menu shows."""
        return {}

    def order_conditions(self, t: Sight[Any], seat: int) -> Mapping[str, bool]:
        """The public facts that a seat's orders can wait for, and whether each holds now.

        `t` is a spectator's. A fact's wording is its id, and follows "if". Once it is left out,
        the orders that wait for it end.
        """
        return {}

    def moves_to_queue(
        self, t: Sight[Any], seat: int
    ) -> Mapping[type[Question], Sequence[Move]] | None:
        """The moves that a menu offers to queue. With None, each question's answers as of now."""
        return None

    def is_out(self, t: Sight[Any], seat: int) -> bool:
        """Whether a seat has been knocked out of a game that goes on."""
        return False

    def last_round(self, t: Sight[Any]) -> int | None:
        """The number of the last round that the game can have, if there is one."""
        return None

    def battle_region(self, t: Sight[Any]) -> str:
        """Where the battle under way is, if battles are fought for the `vocabulary`'s regions."""
        return ""

    def moves_to_come(
        self, t: Sight[Any], seat: int, scope: Scope, *, later: bool = False
    ) -> Sequence[Move] | None:
        """The moves that a seat may yet make before a scope ends, as far as everyone can tell.

        With `later`, the scope has yet to begin. It may list too many, but never too few.
        None stands for any move at all.
        """
        return None

    def impact(self, t: Sight[Any], seat: int, move: Move) -> Mapping[int, float]:
        """The rivals that a legal move helps, above 0, or harms, below it, for `kifu investigate`.

        A value counts only beside those of the prompt's other moves.
        """
        return {}

    def traits(self, t: Table[Any], seat: int) -> Mapping[str, str]:
        """What a seat played with, such as its mage, for `simulate` to count wins by."""
        return {}

    def feats(self, t: Table[Any]) -> Mapping[str, int]:
        """Figures of a finished game for `simulate` to average, such as the rounds played."""
        return {}

    def contradicts(self, t: Sight[Any], seen: SeenMove) -> bool:
        """Whether a step's facts tell of another move than was made. `t` is the table before it.

        A redacted record is played again up to the first secret. This is for the moves that leave
        no trace before that, such as a pass, and for sealed ones that no fact `shows`.
        """
        return False

    # Content

    def check_content(self, content: Any) -> Iterator[Fault]:
        """Everything that keeps a well-formed pack from being played."""
        return iter(())

    def prepare(self, content: Any) -> Any:
        """What the rules read as `t.content`: the pack, with whatever indexes they need."""
        return content

    def glossary(self, content: Any) -> Mapping[str, str]:
        """The printed text of each card of a prepared pack, by name, made from its data."""
        return {}

    def vocabulary(self, t: Sight[Any], field: str) -> Mapping[str, Any]:
        """The words that can be typed for a field of a move or promise, with their values."""
        return {}

    # What a player brings

    def ready_made(self, content: Any) -> Mapping[str, Bring]:
        """What a player can bring by naming it, such as the pack's own decks."""
        return {}

    def sample_bring(self, content: Any, random: Random) -> Bring | None:
        """What a bot brings."""
        return None

    def guess_decks(
        self,
        t: Sight[Any],
        seat: int,
        seen: Mapping[str, Counter[Any]],
        unseen: Mapping[str, int],
        random: Random,
    ) -> Sequence[DeckGuess]:
        """Decks that a seat may have brought, in a game that keeps their lists secret.

        By personal pool, `seen` has its cards that have been seen, and `unseen` counts the rest.
        """
        return ()

    def read_list(self, content: Any, text: str) -> Listing:
        """Read and check a list that a player wrote, such as a deck list."""
        return Listing(None, {}, [f"{self.title} takes no lists."])

    def write_list(self, content: Any, bring: Any) -> str:
        """The text that `read_list` reads back."""
        raise NotImplementedError

    def check_bring(self, t: Table[Any], seat: int, bring: Any) -> None:
        """Raise a `Refusal` unless a joining seat may bring this, which may be None."""

    def show_bring(self, t: Table[Any], seat: int, bring: Any) -> None:
        """Lay on the table whatever is public about what a seat has just joined with."""

    def withdraw_bring(self, t: Table[Any], seat: int, bring: Any) -> None:
        """Take back what `show_bring` laid out, when a seat leaves or brings something else."""

    def brought_by(self, t: Table[Any], seat: int) -> Any:
        """What a seat would bring to a new game, for that to have the `census` of this one."""
        return t[BROUGHT][seat]

    # Derived from the above

    @property
    def package(self) -> str:
        """The package or module that defines the game: the one that holds this class."""
        module = type(self).__module__
        return module.rpartition(".")[0] or module

    @cached_property
    def datums(self) -> list[type[Datum]]:
        return datums_in(self.package)

    def plays(self, version: int) -> bool:
        """Whether this code can play under a version of the game's rules."""
        return (self.oldest_version or self.version) <= version <= self.version

    @property
    def usual_seats(self) -> int:
        """How many play when nobody says."""
        return min(self.seat_counts, key=lambda seats: abs(seats - 4))

    @property
    def all_options(self) -> tuple[Option[Any], ...]:
        return self.options + SHARED_OPTIONS

    @cached_property
    def vars(self) -> dict[str, Var[Any, Any]]:
        return SHARED.vars | self.state.vars

    def read_options(self, texts: Mapping[str, str]) -> dict[str, Any]:
        return {
            option.name: option.read(texts.get(option.name, option.default))
            for option in self.all_options
        }

    def prepared(self, content: Datum | None) -> Any:
        """`prepare`, done once for each pack in use, in any thread. A pack is known by its
        identity, so one that only equals another never stands for it."""
        kept = self._prepared
        entry = kept.pop(id(content), None)
        if entry is None:
            check_handlers(self.datums)
            entry = (content, self.prepare(content))
            for longest_unused in list(kept)[: 1 - _PREPARED_PACKS]:
                kept.pop(longest_unused, None)
        kept[id(content)] = entry
        return entry[1]

    @cached_property
    def _prepared(self) -> dict[int, tuple[Datum | None, Any]]:
        return {}
