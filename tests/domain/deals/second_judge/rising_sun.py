"""Rising Sun's promises and outcomes, from docs/games/rising-sun.md."""

from tests.domain.deals.second_judge.meanings import (
    DID,
    PASSED_UP,
    WENT_AGAINST,
    Meaning,
    forbids,
    name,
    named,
)

STANCES = ("Fight", "Withdraw", "Support")
MANDATES = {
    "emperor": {"Enact"},
    "buy": {"BuySamurai", "BuyShip"},
    "gods": {"CallGod", "MovePiece"},
    "war": {"DeclareWar"},
}


class Battle:
    """The battle in which a move was made, from its beginning until its stances were shown."""

    def __init__(self, choice):
        self.began = choice.last("BattleBegan")
        self.answered = {
            fact.seat for fact in named(choice.since("BattleBegan"), "StayedOut", "BattleJoined")
        }
        self.answered.add(self.began.declarer)
        shown = named(choice.since("BattleBegan"), "StancesShown") or [choice.next("StancesShown")]
        self.stands = {stand.seat: stand for stand in shown[0].stands}

    def fights(self, seat):
        return seat in self.stands and self.stands[seat].stance == "fight"

    def side(self, seat):
        """The fighter for whom a clan counts, if any (RS-25)."""
        fighter = self.stands[seat].ally if self.stands[seat].stance == "support" else seat
        return fighter if self.fights(fighter) else None


def withdrawal(promise, choice):
    if choice.kind == "StayOut":
        return DID
    if choice.kind in STANCES:
        return DID if Battle(choice).side(choice.seat) is None else WENT_AGAINST
    return None


def meeting(choice, clan, is_the_stance):
    """What a move was to a promise of a certain stance in a battle that another clan is in."""
    if choice.kind not in ("StayOut", *STANCES):
        return None
    battle = Battle(choice)
    if clan not in battle.answered:
        return PASSED_UP
    if clan not in battle.stands:
        return None
    return DID if is_the_stance else WENT_AGAINST


def backing(promise, choice):
    supports = choice.kind == "Support" and choice.move.ally == promise.ally
    return meeting(choice, promise.ally, supports)


def opposition(promise, choice):
    return meeting(choice, promise.clan, choice.kind == "Fight")


def assault(promise, choice):
    if choice.kind in ("StayOut", *STANCES):
        if choice.last("BattleBegan").defender != promise.clan:
            return None
        return DID if choice.kind == "Fight" else PASSED_UP
    if promise.clan not in choice.table["control"].values():
        return None
    if choice.kind == "DeclareWar":
        return None if choice.next("WarDeclared").controller == promise.clan else PASSED_UP
    return PASSED_UP if choice.kind == "Pick" and choice.move.mandate != "war" else None


def side_taken_in(choice, region):
    """The fighter whose side a move took in a battle for a region, if it took one."""
    if choice.kind in (*STANCES, "PlayWeapon") and choice.last("BattleBegan").region == region:
        return Battle(choice).side(choice.seat)
    return None


def enters_region(promise, choice):
    if choice.kind == "MovePiece":
        return choice.next("PieceMoved").destination == promise.region
    if choice.kind in ("DeclareWar", "BuySamurai", "BuyShip"):
        return choice.move.region == promise.region
    return side_taken_in(choice, promise.region) is not None


def attacks_region(promise, choice):
    if choice.kind == "DeclareWar":
        war = choice.next("WarDeclared")
        return war.region == promise.region and war.controller != choice.seat
    side = side_taken_in(choice, promise.region)
    return side is not None and side != choice.last("BattleBegan").defender


def breaks_peace(promise, choice):
    clan = promise.clan
    if choice.kind == "DeclareWar":
        return choice.next("WarDeclared").controller == clan
    if choice.kind == "Kill":
        return choice.move.owner == clan and any(kill.owner != clan for kill in choice.options())
    if choice.kind not in (*STANCES, "PlayWeapon"):
        return False
    battle = Battle(choice)
    is_its_battle = battle.fights(clan) or battle.began.defender == clan
    its_side = battle.side(clan) if clan in battle.stands else None
    return is_its_battle and battle.side(choice.seat) not in (None, its_side)


def defends_itself(promise, choice, offered):
    if choice.kind not in (*STANCES, "PlayWeapon", "Kill"):
        return False
    began = choice.last("BattleBegan")
    if (began.declarer, began.defender) != (promise.clan, choice.seat):
        return False
    wars = (each for each in choice.earlier_choices() if each.kind == "DeclareWar")
    return next(war for war in wars if war.seat == promise.clan).step > offered


PROMISES = {
    "Withdrawal": Meaning(withdrawal, True, STANCES, lambda promise, choice: True),
    "Backing": Meaning(
        backing, True, STANCES, lambda promise, choice: promise.ally in Battle(choice).stands
    ),
    "Peace": forbids(breaks_peace, secret_moves=STANCES, resists=defends_itself),
    "LeaveRegion": forbids(enters_region, secret_moves=STANCES),
    "SpareRegion": forbids(attacks_region, secret_moves=STANCES),
    "NoWeapons": forbids(lambda promise, choice: choice.kind == "PlayWeapon"),
    "Assault": Meaning(assault, True, ("Pick", *STANCES)),
    "Opposition": Meaning(
        opposition, True, STANCES, lambda promise, choice: promise.clan in Battle(choice).stands
    ),
}


def happened(outcome, seat, fact):
    match name(outcome), name(fact):
        case "Victory", "BattleWon":
            return fact.winner == seat
        case "Defeat", "BattleWon":
            return seat in {force.seat for force in fact.forces} - {fact.winner}
        case "Conquest", "ControlTaken":
            return fact.seat == seat and fact.region == outcome.region
    return False


def turned_down(choice):
    """The kinds of move that another answer would have led to (D-10)."""
    if choice.kind == "Pick":
        return set().union(*MANDATES.values()) - MANDATES[choice.move.mandate]
    if choice.kind == "CallGod" and choice.move.god in ("hachiman", "fujin"):
        return set()
    return {
        "CallGod": {"MovePiece"},
        "CallNoGod": {"MovePiece"},
        "StayOut": {"Fight", "Support", "Commit", "PlayWeapon"},
        "Withdraw": {"Commit", "PlayWeapon"},
        "Support": {"Commit"},
    }.get(choice.kind, set())
