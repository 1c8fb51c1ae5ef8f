"""The ways that players say this game's promises and outcomes."""

from kifu_domain.kit import sayings
from kifu_domain.kit.sayings import ATTACK, Sayings, plus

_ROW = "[the] [central] (row|market|middle|table|board|center)"
_HARM = "(harm|hurt|damage|drain|rob|steal from|curse|zap|blast|burn|banish)"
_ATTACKS = "[any|an|my|your|the] (attack|strike|spell|dragon|effect|harm)"

LEAVE_CARD = Sayings(
    dont=f"(buy|purchase|acquire|clear|bury|remove|take) {{card}} [from {_ROW}]",
    things=f"{{card}} [(in|on) {_ROW}]",
)
CLEAR_CARD = Sayings(
    do=(
        "(clear [out|away]|buy [up]|purchase|bury|remove"
        f"|get rid of|snap up|take out|deny {{anyone}})"
        f" {{card}} [(from|off|out of) {_ROW}]|(take|get) {{card}} (from|off|out of) {_ROW}"
        "|(buy|snap up|take|grab|clear|get) {card}"
        " (before {anyone} (do|can|get it)|so {anyone} can not [get it|have it])"
    )
)
KEEP_PEACE = plus(
    sayings.PEACE,
    do="spare {seat}|leave {seat's} (stuff|card|goods|essence) alone",
    dont=(
        f"{_HARM} {{seat}}|(aim|use|point|send|play) ({_ATTACKS}|anything) (at|on|against) {{seat}}"
        "|(touch|take|steal|target|banish) {seat's} (stuff|card|goods|essence)"
    ),
)
ATTACK_RIVAL = plus(
    sayings.HOSTILITY,
    do=f"({_HARM}|fight) {{seat}}|(aim|use|point|send) {_ATTACKS} (at|on|against) {{seat}}",
)
HARM_NOBODY = Sayings(
    do=(
        f"({ATTACK}|{_HARM}) (nobody|no 1)|do no harm|(leave|spare) (everyone|everybody) [alone]"
        "|(make|use|play) no attack|keep [the] peace with (everyone|everybody|all)"
    ),
    dont=f"({ATTACK}|{_HARM}|touch) (anyone|anybody|any 1|any (rival|player)|at all)",
)
GET_CARD = Sayings(do="(get|acquire|obtain|land|end up with|win|take|grab|get to buy) {card}")
REACH_POINTS = Sayings(
    do=(
        "(reach|hit|get [to|up to]|have|score|make [it to]|be (at|on)) [at least] {points}"
        " [or more] [victory] [point] [or more]"
    )
)
SUFFER_HARM = Sayings(
    do="(suffer|take) [any] (harm|damage|a hit)|(be|get) (harmed|hurt|hit|attacked|targeted|robbed)"
)
