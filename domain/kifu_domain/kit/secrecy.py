"""The one place that decides who sees what: of a table, and of a step."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

from kifu_domain.kit.flow import Action, Fact, Seats
from kifu_domain.kit.sight import Cells, Content, Sight
from kifu_domain.kit.state import OWNER, PARTIES, PUBLIC, Audience
from kifu_domain.kit.step import GONE, Change, Part, SeenStep, Step, splice

_place, _fact = itemgetter(0), itemgetter(1)  # of an entry in `Part.facts`


def audience_of(audience: Audience, key: Any, value: Any) -> Seats:
    """Who sees one value of a variable."""
    if audience is PUBLIC:
        return None
    if audience is OWNER:
        return (key,)
    if audience is PARTIES:
        parties: Seats = value.audience
        return parties
    return ()


class _Visible(Mapping[Any, Any]):
    """The values of a variable that one viewer sees, kept up to date with the table."""

    __slots__ = ("_audience", "_cells", "_viewer")

    def __init__(self, cells: Cells, audience: Audience, viewer: int) -> None:
        self._cells, self._audience, self._viewer = cells, audience, viewer

    @property
    def default(self) -> Any:
        """So that a masked sight can be masked again."""
        return self._cells.default

    def __contains__(self, key: Any) -> bool:
        if key not in self._cells:
            return False
        seats = audience_of(self._audience, key, self._cells[key])
        return seats is None or self._viewer in seats

    def __getitem__(self, key: Any) -> Any:
        return self._cells[key] if key in self else self._cells.default

    def get(self, key: Any, default: Any = None) -> Any:
        return self._cells[key] if key in self else default

    def __iter__(self) -> Iterator[Any]:
        return (key for key in self._cells if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Own(_Visible):
    """A quicker `_Visible` for the commonest case: the owner's own value."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        return self._cells[key] if key == self._viewer else self._cells.default


def mask(whole: Sight[Content], viewer: int) -> Sight[Content]:
    """A table as a seat or a spectator sees it. It follows the table as that changes."""
    sight: Sight[Content] = Sight()
    for name in Sight.__slots__:
        setattr(sight, name, getattr(whole, name))
    sight.viewer = viewer
    for var in whole.rules.vars.values():
        cells: Any = whole[var]
        if var.audience is not PUBLIC:
            cells = (_Own if var.audience is OWNER else _Visible)(cells, var.audience, viewer)
        sight[var] = cells
    return sight


def split(step: Step, seats: int) -> list[Part]:
    """A step's parts: the public's, one for each seat, and the referee's (D-19).

    There are always that many. A viewer needs the public part and its own; the referee's holds
    every secret.
    """
    action, audience = step.action, step.audience
    public = Part(action if audience is None else None, [], [])
    own = [Part(action if audience and seat in audience else None, [], []) for seat in range(seats)]
    referee = Part(None if audience is None else action, [], [])
    for var, key, old, new in step.edits:
        spliced = type(old) is tuple and type(new) is tuple and len(old) > 2
        change = (var, key, splice(old, new) if spliced else new)
        audience = audience_of(var.audience, key, old if new is GONE else new)
        if audience is None:
            public.changes.append(change)
        else:
            referee.changes.append(change)
            for seat in audience:
                own[seat].changes.append(change)
    for fact, audience in step.told:
        placed = (len(public.facts), fact)
        if audience is None:
            public.facts.append(placed)
        else:
            referee.facts.append(placed)
            for seat in audience:
                own[seat].facts.append(placed)
    return [public, *own, referee]


def seen_step(step: Step, viewer: int) -> SeenStep:
    """What a seat sees of a step."""

    def sees(audience: Seats) -> bool:
        return audience is None or viewer in audience

    changes: list[Change] = [
        (var, key, new)
        for var, key, old, new in step.edits
        if sees(audience_of(var.audience, key, old if new is GONE else new))
    ]
    action = step.action if sees(step.audience) else None
    facts = [fact for fact, audience in step.told if sees(audience)]
    return SeenStep(viewer, step.number, step.by, step.seat, action, facts, changes)


def arbiters_part(parts: Sequence[Part]) -> Part:
    """What the arbiter gets of a step beside the public part: private talk with it (D-29)."""
    whole = parts[-1]
    is_told = isinstance(whole.action, Action) and whole.action.reaches_arbiter
    facts = [placed for placed in whole.facts if _fact(placed).reaches_arbiter]
    return Part(whole.action if is_told else None, [], facts)


def facts_of(public: Part, own: Part | None) -> list[Fact]:
    """The facts of a viewer's two parts, in the order that they were told."""
    placed = sorted(own.facts + public.facts, key=_place) if own and own.facts else public.facts
    return [*map(_fact, placed)]
