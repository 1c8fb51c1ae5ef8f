"""The ways that players say this game's promises and outcomes."""

from kifu_domain.kit import sayings
from kifu_domain.kit.sayings import ATTACK, Sayings, plus

_FAVOR = "[the] [imperial|emperor's] favor"
_UNITS = "[a|an|any|some|my|your] (unit|troops|army|help|personality|samurai|forces|reinforcements)"
_CARDS = "{seat's} (card|personality|people|unit|holding|guys|stuff|samurai)"
_PROVINCE = (
    "({seat's} (province [number|#] {province}|{province} province)"
    "|province [number|#] {province} [of {seat}])"
)
_FIGHT = "(it|this [1]|(the|any|my|your|our) (attack|war|fight|battle|conflict))"
_ACTIONS = "(battle (action|card)|(action|card) (in|during) [the|a] battle|action)"

SUPPORT = plus(
    sayings.SUPPORT,
    do=(
        f"send {{seat}} {_UNITS}|send {_UNITS} to [help|support|defend|aid] {{seat}}"
        f"|send {_UNITS} to {{seat's}} (side|aid|defense)|(join|help with) {{seat's}} defense"
    ),
)
JOIN_ATTACK = plus(
    sayings.HOSTILITY, do=f"(fight [against]|oppose) {{seat}}|send {_UNITS} (against|at) {{seat}}"
)
PEACE = plus(
    sayings.PEACE,
    do=(
        "leave {seat's} (province|land) alone|(stay"
        "|keep) (out of|away from) {seat's} (province|land)"
    ),
    dont=(
        f"({ATTACK}|touch) [any of] {{seat's}} (province|land|family|clan)"
        "|(join [in] (an|the|any) attack (on|against)"
        f"|(ally|side|send ({_UNITS}|anyone)) against) {{seat}}"
    ),
)
SPARE = Sayings(
    do=(
        f"spare {_CARDS}|leave {_CARDS} alone|(show"
        f"|have) mercy (to|on) {{seat}}|show {{seat}} mercy"
    ),
    dont=(
        f"(target|touch|harm|hurt|kill) [any of] ({_CARDS}|{{seat}})"
        "|(aim|play|use) [any] (action|card|anything) (at|against|on) {seat}"
    ),
)
STAY_NEUTRAL = Sayings(
    do=(
        f"(stay|remain|be|keep) (neutral|uninvolved|on the sidelines)|neutrality|take no side"
        f"|(stay|keep|butt) out [of {_FIGHT}]|sit {_FIGHT} out|sit out|stand (aside|by|down|back)"
        "|mind (my|your) own business|join neither side|sit on the fence"
    ),
    dont=(
        "(take|pick|choose|join) [a|any|either] side|get involved|interfere|intervene|join in"
        f"|(ally|side) with (anyone|anybody|either side)|join {_FIGHT}|meddle"
    ),
    pacts="neutrality",
)
YIELD_FAVOR = Sayings(
    dont=(
        "(lobby|ask|bid|plead|contend|petition"
        f"|compete) [against {{to}}] for {_FAVOR}|lobby|seek {_FAVOR}"
    ),
    things=_FAVOR,
)
STRIKE_AT_ONCE = Sayings(
    do=(
        "strike (at once|immediately|right away|first"
        "|straight away|without focusing) [in [a|the|any|our] duel]"
    ),
    dont="focus [[a|any] card] [in [a|the|any|our] duel]",
    pacts="no focus [in [a|the|any|our] duel]",
)
SPARE_PROVINCE = Sayings(
    do=f"spare {_PROVINCE}", dont=f"({ATTACK}|destroy) {_PROVINCE}", things=_PROVINCE
)
NO_BATTLE_ACTIONS = Sayings(
    do=f"(use|play|take) no {_ACTIONS}",
    dont=f"(use|play|take) [a|an|any] {_ACTIONS}",
    pacts=f"no {_ACTIONS}",
)
WINS_BATTLE = Sayings(do="win [(a|the|any|my|your) (battle|fight|attack)]")
LOSES_PROVINCE = Sayings(do="lose (a|any|1|another) province|have a province destroyed")
COMES_UNDER_ATTACK = Sayings(do="(be|get) (attacked|invaded|hit)|(be|come) under attack")
WINS_DUEL = Sayings(do="win (a|the|any|this|my|your) duel")
TAKES_FAVOR = Sayings(do=f"(take|get|win|gain|claim|grab|receive|obtain) {_FAVOR}")
