"""The ways that players say this game's promises and outcomes."""

from kifu_domain.kit.sayings import Sayings

_MARKET = "[the] (market|row|shop|display)"
_PILE = "[all [of]] {pile} [card|pile|row|deck|stack]"
_SPACE = "[the] [space|spot|square|city of] [number|#] {space} [space|spot]"
_END = "the (end [of the track]|finish [line]|last space)"
_FINISH = (
    f"(finish [the (track|race|tour|journey)|a pawn]|(reach|cross|get to|go to|move to) {_END})"
)

LEAVE_IN_MARKET = Sayings(
    dont=f"(buy|purchase|acquire|refresh [away]|replace) {{card}} [from {_MARKET}]",
    things=f"{{card}} [(in|on|from) {_MARKET}]",
)
LEAVE_PILE = Sayings(
    do=f"(buy|take) no {_PILE}",
    dont=f"(buy|purchase|take|draw|refresh|replace|pick) [from] [any [more|of]|a|more] {_PILE}",
    things=_PILE,
)
BUY_FROM_MARKET = Sayings(
    do=(
        "(buy [up]|purchase|acquire|snap up|pick up"
        f"|clear|deny {{anyone}}) {{card}} [from {_MARKET}]"
        "|(buy|snap up|take|grab|get) {card}"
        " (before {anyone} (do|can|get it)|so {anyone} can not [get it|have it])"
    )
)
KEEP_OFF = Sayings(
    do=f"keep {_SPACE} (free|clear|open|empty) [for {{to}}]",
    dont=(
        "((land|stop|end [up|(my|your|a) (move|turn)]"
        "|stand|sit|park|step|stay) (on|at|in)|block|visit"
        f"|occupy|enter|(go|move|travel|come) (to|onto|on to|into)) {_SPACE}"
    ),
    things=_SPACE,
)
MAKE_WAY = Sayings(
    do=(
        "((move|get|step|clear|hop) [(my|your|the) pawn] (off [of]|out of|away from|on from|from)"
        f"|vacate|free [up]|clear|unblock|make (way|room) [for {{to}}] (on|at|in)) {_SPACE}"
    )
)
HOLD_BACK = Sayings(
    do=(
        f"(hold|hang|stay) back [from {_END}]|(stay|stop|keep) (short of|away from|off) {_END}"
        "|let {to} finish [first]|(wait to|delay) finish"
    ),
    dont=f"{_FINISH} [first|before {{to}}]|(rush|race) [to] {_END}",
    pacts="no finish",
)
GETS_CARD = Sayings(do="(get|acquire|obtain|land|end up with|win|take|grab|get to buy) {card}")
FINISHES_TRACK = Sayings(do=_FINISH)
GOES_FIRST = Sayings(
    do="(go|play|start|be) first [[in] [the] next round]|(be|become|get) [the] (first|start) player"
)
