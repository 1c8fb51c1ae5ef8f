"""The ways that players say this game's promises and outcomes."""

from kifu_domain.kit import sayings
from kifu_domain.kit.sayings import ATTACK, Sayings, plus

_BATTLE = "(battle|fight|war)"
_LANDS = "{seat's} (region|land|territory|province|clan|stuff)"
_WEAPONS = "[a|any|my|your|his|her|their|our] weapon [card]"

WITHDRAWAL = Sayings(
    do=(
        "withdraw|withdrawal|retreat|back (off|down|out"
        "|away)|stand (down|aside|back)|pull (out|back)"
        "|(bow|drop|get|keep|stay|sit|duck|butt|opt|clear) out [of (it|this [1]|the way)]|fall back"
        f"|sit (it|this [1]|that 1|(this|the) {_BATTLE}) out|step (aside|back|down|away|out)|yield"
        f"|walk away|give (up|in|way)|surrender|concede|fold|bail [out]|flee|go home|go away|leave"
        f"|(leave|quit|skip|abandon|exit|concede|forfeit|sit out) (the|this) {_BATTLE}|stay neutral"
        f"|let {{to}} (win [it]|have (it|this [1]|the {_BATTLE}"
        "|the win))|run away|be out|stay (away|home)"
        "|(pull|withdraw|take) (my|your|his|her|their) (troops|army|forces|samurai) [out|back]"
        "|(get|stay|keep) out of {to's} way|withdraw from (it|this [1])"
    )
)
BACKING = sayings.SUPPORT
PEACE = plus(
    sayings.PEACE,
    do=f"spare {{seat}}|(stay|keep) (out of|away from|off) {_LANDS}|leave {_LANDS} alone",
    dont=f"({ATTACK}|touch|take) [any of] {_LANDS}",
)
LEAVE_REGION = Sayings(
    dont=(
        "(enter|occupy|(move|go|expand|come|march"
        "|push) (into|to|in)|set foot in|build in|settle [in]"
        "|move in on|send (troops|anyone|samurai) (to|into)) {region}"
    ),
    things="{region}",
)
SPARE_REGION = Sayings(
    do="no (attack|war) (on|in) {region}",
    dont=(
        "(attack [in]|invade|assault|hit|strike [at]"
        "|raid|target|march on|go after|move (on|against)"
        "|take|capture|conquer|contest|go for|fight [{to}] (for|over|in)"
        "|(start a|make|wage|go to) war (in|on|over|for)) {region}"
    ),
)
NO_WEAPONS = Sayings(
    do=(
        "[use|play] no weapon [card]|[fight|go|stay] (unarmed|without [a|any] weapon|bare handed)"
        f"|(hold [back]|put away|sheathe|skip|lay down) {_WEAPONS}|(keep|leave) {_WEAPONS} "
        "(sheathed|away|at home|in hand|out of it)"
    ),
    dont=f"(use|play|draw|bring|pull|add) {_WEAPONS}",
    pacts="no weapon [card]",
)
ASSAULT = plus(sayings.HOSTILITY, do=f"({ATTACK}|take) [1 of] {_LANDS}")
OPPOSITION = Sayings(
    do=(
        "(fight [against]|oppose|battle|face|stand (against|up to)|resist|confront) {seat}"
        "|(help|join) {to} [in] (fight|against) {seat}|(take on|go against|side against) {seat}"
    )
)
VICTORY = Sayings(
    do=f"win [it|this|a {_BATTLE}]|prevail|come out (on top|ahead)|be (victorious|the winner)"
)
DEFEAT = Sayings(do=f"lose [it|this|a {_BATTLE}]|(be|get) (beaten|defeated)")
CONQUEST = Sayings(
    do="(take [over]|conquer|capture|get|win|seize|gain|occupy|(take|gain|get) control of) {region}"
)
