"""The kit that every game is built from. docs/new-game.md shows it in use."""

from kifu_domain.kit import options
from kifu_domain.kit.common import BROUGHT, PHASE, RESULT, ROUND, WAITING
from kifu_domain.kit.datum import Datum, replace
from kifu_domain.kit.effects import Effect, Handlers
from kifu_domain.kit.flow import Action, By, Fact, Move, Question, Seats, Secrecy, Task, Weight
from kifu_domain.kit.orders import StandingOrder
from kifu_domain.kit.promises import Bearing, Outcome, Promise, Scope, Stakes
from kifu_domain.kit.refusal import Reason, Refusal, invalid
from kifu_domain.kit.rules import Bring, Fault, Listing, Rules, SeenMove, View
from kifu_domain.kit.seat_names import SeatNames, name_key
from kifu_domain.kit.selection import Selection
from kifu_domain.kit.sight import ALL_SEEING, SPECTATOR, Sight
from kifu_domain.kit.state import OWNER, PARTIES, PUBLIC, REFEREE, State, Var, Zone
from kifu_domain.kit.table import Table
from kifu_domain.kit.text import (
    counted,
    isolated,
    listed,
    no_such,
    plain,
    quoted,
    spaced,
    suggestion,
    word_fault,
)
from kifu_domain.kit.versions import Revision

__all__ = [
    "ALL_SEEING",
    "BROUGHT",
    "OWNER",
    "PARTIES",
    "PHASE",
    "PUBLIC",
    "REFEREE",
    "RESULT",
    "ROUND",
    "SPECTATOR",
    "WAITING",
    "Action",
    "Bearing",
    "Bring",
    "By",
    "Datum",
    "Effect",
    "Fact",
    "Fault",
    "Handlers",
    "Listing",
    "Move",
    "Outcome",
    "Promise",
    "Question",
    "Reason",
    "Refusal",
    "Revision",
    "Rules",
    "Scope",
    "SeatNames",
    "Seats",
    "Secrecy",
    "SeenMove",
    "Selection",
    "Sight",
    "Stakes",
    "StandingOrder",
    "State",
    "Table",
    "Task",
    "Var",
    "View",
    "Weight",
    "Zone",
    "counted",
    "invalid",
    "isolated",
    "listed",
    "name_key",
    "no_such",
    "options",
    "plain",
    "quoted",
    "replace",
    "spaced",
    "suggestion",
    "word_fault",
]
