"""The ways that people say a promise or an outcome, and those that many games share."""

from typing import NamedTuple


class Sayings(NamedTuple):
    """Templates for a promise or an outcome, beyond its plain `phrases`.

    `a|b` are alternatives, `(…)` groups and `[…]` is optional. A word matches its inflections.
    `{field}` is a field's value or a list of them. `{seat}` is the first of its `seat_fields`,
    which is the other party if it is left out, and `{seat's}` is that seat as "my" or "Red's".
    `{to}` is whom it is promised.
    """

    do: str = ""  # after "I will"
    dont: str = ""  # after "I will not"
    pacts: str = ""  # nouns for all parties promising it, such as "truce"
    things: str = ""  # what it leaves to another, as in "… is yours" and "hands off …"


# Verbs for acting against a seat.
ATTACK = (
    "(attack|hit|strike [at]|target|assault|raid|invade"
    "|go (after|for|at|against)|come (after|for|at)"
    "|move (against|on)|march (on|against)|turn (on|against)|pick on|take on|aim at|gun for|hammer"
    "|(make|wage|declare) war (on|against|with)|go to war (with|against|on)|pressure|smash|crush"
    "|(launch|make|lead|declare) (an|any) attack (on|against)|focus [on]|take down|beat up [on])"
)
_TOGETHER = "(gang up|team up|join forces|ally|unite|work together|band together|join up|side)"
HOSTILITY = Sayings(
    do=(
        f"{ATTACK} {{seat}}|{_TOGETHER} [with {{to}}] (on|against) {{seat}}|pile on {{seat}}"
        f"|(help|join) {{to}} [to|in] ({ATTACK}|against) {{seat}}|attack (on|against) {{seat}}"
        "|join [in] (the|my|your|an) attack (on|against) {seat}"
    ),
    pacts=(
        "(alliance|allies|pact|coalition|team|war|[joint] attack|united front) (against|on) {seat}"
    ),
)
PEACE = Sayings(
    do=(
        "(keep|hold|maintain) [the] (peace|truce) [with {seat}]|peace [(with|toward) {seat}]"
        "|(stay|be|remain|live) (at peace|in peace"
        "|peaceful|friendly|nice) [(with|toward|to) {seat}]"
        "|(leave|let) {seat} (alone|be|in peace|unharmed|untouched)|play nice [with {seat}]"
        "|(lay|back|ease) off [of] {seat}|go easy on {seat}|(stay|keep) off {seat's} back"
        "|(stay|keep|steer) (away from|clear of|off) {seat}|non aggression|nonaggression"
        "|[keep (my|your|our|his|her|their)] hands off {seat}|hold [my|your|our] fire"
        "|(stay|keep) out of {seat's} (way|hair)|do {seat} no harm"
    ),
    dont=(
        f"{ATTACK} {{seat}}|attack|fight|go to war|be (hostile|aggressive) [(to|toward) {{seat}}]"
        "|(fight [with|against]|touch|bother|harm|hurt|mess with|harass|oppose|betray|backstab"
        "|cross|damage|lay a (finger|hand) on|pick a fight with|start (anything|a war) with) {seat}"
    ),
    pacts=(
        "truce|peace|ceasefire|cease fire|armistice|non aggression|nonaggression|nap|detente"
        "|no [more] (attack|fight|war|aggression|hostility|harm|hit|target) [each other]"
        "|bury the hatchet|live and let live|friends"
    ),
)
SUPPORT = Sayings(
    do=(
        "(support|help|back|assist|aid|defend|reinforce|protect) [{seat}]|(back {seat} up)"
        "|back up {seat}|help {seat} (out|win|defend)|help out [{seat}]|assistance|backup"
        "|(side|ally|stand|team up|join forces|fight alongside|stick) with {seat}|join {seat}"
        "|(fight (for|alongside|beside)|stand (by|behind)|get behind|ally to) {seat}"
        "|(take|join|be on|fight on|come in on|join on|stay on) {seat's} side|be {seat's} ally"
        "|(have|get|watch|cover|have got) {seat's} back|come to {seat's} (aid|defense|rescue|help)"
        "|(give|lend|send|offer) {seat} [my|your|some|a] (support|help|hand|backing|aid)"
        "|(throw|put|give|lend) (my|your) (support|weight) (behind|to) {seat}"
        "|(support|help|backing) (for|of) {seat}"
    ),
    pacts="alliance|allies|ally|team up|join forces|mutual (support|defense|aid|help)",
)


def plus(shared: Sayings, do: str = "", dont: str = "") -> Sayings:
    """Shared sayings with a game's own added."""
    return shared._replace(
        do="|".join(filter(None, (shared.do, do))), dont="|".join(filter(None, (shared.dont, dont)))
    )
