"""L5R's promises and outcomes, from docs/games/l5r.md."""

from tests.domain.deals.second_judge.meanings import (
    DID,
    PASSED_UP,
    WENT_AGAINST,
    Meaning,
    forbids,
    name,
    named,
)

HURTS_A_CARD = ("Bow", "Destroy", "Dishonor", "SendHome", "TakeControl")
HURTS_A_FAMILY = ("LoseHonor", "Discard", "Spy", "Raid")
BURDENS = ("honor_to_win", "honor_floor", "loses_honor", "minimum_honor")


def leaders(choice):
    """The attacker and the defender of the attack under way."""
    attack = choice.table["campaign"][None]
    return (attack.attacker, attack.defender) if attack else (None, None)


def leader_of(choice, seat):
    """The leader of the side that a family is on, if it is on one."""
    side = choice.table["side"][seat]
    return leaders(choice)[side == "defense"] if side else None


def printed_effects(choice):
    if choice.kind not in ("Play", "Use"):
        return ()
    move, table = choice.move, choice.table
    title = move.card if choice.kind == "Play" else table["title"][move.piece]
    return table.content.cards[title].abilities[move.ability].do


def owners(choice, cards):
    """The families whose cards an action's effect is on."""
    table, seat, duel = choice.table, choice.seat, choice.table["duel"][None]
    if cards == "target":
        return {table["controller"][choice.move.target]}
    if cards == "subject":
        return {table["controller"][table["pending"][None][-1].piece]}
    if cards == "rival":
        return set(duel.seats) - {seat} if duel and seat in duel.seats else set()
    if isinstance(cards, str) or cards.side == "own":
        return {seat}
    if cards.side == "any":
        return set()  # it falls on everyone
    return set(table.seats) - {seat} if cards.place == "anywhere" else opponents(choice)


def opponents(choice):
    """The families with a unit on the other side of this battle."""
    table, sides = choice.table, choice.table["side"]
    units = [unit for unit, at in table["assigned"].items() if at == table["battlefield"][None]]
    present = {table["controller"][unit] for unit in units}
    return {seat for seat in present if sides[seat] != sides[choice.seat]}


def families(choice, who):
    table, move = choice.table, choice.move
    if who == "target":
        return {table["controller"][move.target] if move.family is None else move.family}
    if who == "subject":
        return {table["pending"][None][-1].seat}
    if who == "others":
        return {seat for seat in table.seats if seat != choice.seat and not table["out"][seat]}
    return {leaders(choice)[1]} if who == "defender" else set()


def harmed(choice):
    if choice.kind == "UseFavor" and choice.move.use == "send_home":
        return owners(choice, "target")
    victims = set()
    for effect in printed_effects(choice):
        kind = name(effect)
        if kind in HURTS_A_CARD or (kind == "Boost" and effect.amount < 0):
            victims |= owners(choice, effect.on)
        elif kind in HURTS_A_FAMILY or (kind == "Alter" and worsens(effect)):
            victims |= families(choice, effect.who)
        elif kind == "Challenge":
            victims |= owners(choice, "target")
        elif kind == "RevokeFavor":
            victims.add(choice.table["favor"][None])
    return victims


def worsens(change):
    is_a_burden = change.rule in BURDENS or change.rule.endswith(("_cost", "_bowed"))
    return change.amount > 0 if is_a_burden else change.amount < 0


def sends_a_unit(choice):
    if choice.kind == "Assign":
        return bool(named(choice.facts, "UnitsAssigned"))
    moves_in = (
        named(printed_effects(choice), "JoinBattle") if choice.table["battlefield"][None] else ()
    )
    return any(choice.seat in owners(choice, effect.on) for effect in moves_in)


def attacks(choice, rival):
    if choice.kind == "Attack":
        return choice.next("AttackDeclared").defender == rival
    attacker, defender = leaders(choice)
    if choice.kind == "Ally":
        return defender == rival and choice.move.leader == attacker
    return defender == rival and leader_of(choice, choice.seat) == attacker and sends_a_unit(choice)


def helping(choice, leader):
    """What a move was to a promise of a unit for a leader's side."""
    if leader is None or leader not in leaders(choice):
        return None
    if choice.kind == "Ally":
        return None if choice.move.leader == leader else WENT_AGAINST
    if choice.kind == "StayOut":
        invitations = named(choice.since("AttackDeclared"), "AlliesInvited")
        invited = any(each.seat == leader and choice.seat in each.invited for each in invitations)
        return PASSED_UP if invited else None
    if leader_of(choice, choice.seat) != leader:
        return None
    if sends_a_unit(choice):
        return DID
    return PASSED_UP if choice.kind == "Assign" else None


def send_unit(promise, choice):
    if choice.kind == "StayOut":
        return PASSED_UP
    return helping(choice, leader_of(choice, choice.seat))


def support(promise, choice):
    return WENT_AGAINST if attacks(choice, promise.ally) else helping(choice, promise.ally)


def join_attack(promise, choice):
    if choice.kind in ("StayHome", "Attack"):
        could = any(move.defender == promise.rival for move in named(choice.options(), "Attack"))
        return PASSED_UP if could and not attacks(choice, promise.rival) else None
    attacker, defender = leaders(choice)
    return helping(choice, attacker) if defender == promise.rival else None


def breaks_peace(promise, choice):
    seat, rival, duel = choice.seat, promise.rival, choice.table["duel"][None]
    sides = choice.table["side"]
    defends = sides[seat] == "defense" and sides[rival] == "attack"
    duels = duel is not None and seat in duel.seats and rival in duel.seats
    return attacks(choice, rival) or (rival in harmed(choice) and not (defends or duels))


def fails_to_spare(promise, choice):
    return attacks(choice, promise.rival) or promise.rival in harmed(choice)


def takes_a_side(promise, choice):
    if choice.kind in ("Attack", "Ally"):
        return True
    fights = leader_of(choice, choice.seat) is not None and choice.seat != leaders(choice)[1]
    return fights and sends_a_unit(choice)


def seeks_the_favor(promise, choice):
    held_by_another = choice.table["favor"][None] in set(choice.table.seats) - {choice.seat}
    takes = held_by_another and named(printed_effects(choice), "RevokeFavor")
    return choice.kind in ("Lobby", "Plead", "Gift") or takes


def attacks_province(promise, choice):
    if choice.kind == "Assign":
        provinces = [fact.province for fact in named(choice.facts, "UnitsAssigned")]
    else:
        provinces = [choice.table["battlefield"][None]]
    return promise.province in provinces and attacks(choice, promise.rival)


def acts_in_battle(promise, choice):
    return choice.kind in ("Play", "Use", "UseFavor") and choice.table["battlefield"][None]


PROMISES = {
    "SendUnit": Meaning(send_unit, True),
    "Support": Meaning(support, True, owed_in_battle=lambda promise, choice: True),
    "JoinAttack": Meaning(join_attack, True),
    "Peace": forbids(breaks_peace),
    "Spare": forbids(fails_to_spare),
    "SpareProvince": forbids(attacks_province),
    "NoBattleActions": forbids(acts_in_battle),
    "StayNeutral": forbids(takes_a_side),
    "YieldFavor": forbids(seeks_the_favor),
    "StrikeAtOnce": forbids(lambda _, choice: choice.kind == "Focus", secret_moves=("Focus",)),
}


def happened(outcome, seat, fact):
    match name(outcome), name(fact):
        case ("WinsBattle", "BattleFought") | ("WinsDuel", "DuelFought"):
            return fact.winner == seat
        case "LosesProvince", "ProvinceDestroyed":
            return fact.seat == seat
        case "ComesUnderAttack", "AttackDeclared":
            return fact.defender == seat
        case "TakesFavor", "FavorDecided":
            return fact.seat == seat and fact.won
    return False


def turned_down(choice):
    """The kinds of move that another answer would have led to (D-10)."""
    kinds = {
        "StayHome": {"Invite", "Assign"},
        "StayOut": {"Assign"},
        "RefuseDuel": {"Focus", "Strike"},
    }
    return kinds.get(choice.kind, set())
