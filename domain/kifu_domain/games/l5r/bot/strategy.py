"""Whom to attack, whom to help, and where to send each unit."""

from kifu_domain.games.l5r import attack, battle, equipment, figures
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.appraisal import Appraisal, might
from kifu_domain.games.l5r.moves import Assign, Posting
from kifu_domain.kit import Sight


def _ready_force(t: Sight, seat: int) -> int:
    return figures.army_force(t, attack.ready(t, seat, cavalry=False))


def menace(t: Sight, seat: int) -> float:
    """How near a family is to winning other than by war, from 0 to 1."""
    racing = figures.rule(t, seat, "honor_victory") > 0
    honor = t[s.HONOR][seat] / max(1, figures.rule(t, seat, "honor_to_win")) if racing else 0
    return max(0, min(1, honor), len(equipment.elements(t, seat)) / 5)


def is_desperate(view: Appraisal) -> bool:
    """Whether the seat has no troops to come, and would lose by waiting for the turn limit."""
    t, honor = view.t, view.t[s.HONOR]
    spent = not t.size(s.DYNASTY_DECK, view.seat) and not t.size(s.FATE_DECK, view.seat)
    return spent and any(honor[rival] >= honor[view.seat] for rival in view.rivals)


def attack_worth(view: Appraisal, defender: int) -> float:
    """Above 0 if the attack is better than staying home."""
    t, seat = view.t, view.seat
    mine, theirs = _ready_force(t, seat), _ready_force(t, defender)
    strength = figures.province_strength(t, defender)
    riders = figures.army_force(t, attack.ready(t, seat, cavalry=True))
    urgent = menace(t, defender) > max(0.7, menace(t, seat))
    outflanks = riders > strength + figures.army_force(t, attack.ready(t, defender, cavalry=True))
    if mine > strength and is_desperate(view):
        return mine / (1 + theirs)
    if mine <= strength or not (outflanks or mine > theirs + (0 if urgent else 2)):
        return 0
    takes = outflanks or mine > theirs + strength
    finishes = takes and len(t[s.PROVINCES][defender]) == 1
    # Attackers come home bowed, and cannot defend.
    exposed = max(might(t, rival) for rival in view.rivals) > figures.province_strength(t, seat)
    if exposed and not finishes:
        behind = len(t[s.PROVINCES][seat]) < len(t[s.PROVINCES][defender])
        last_stand = len(t[s.PROVINCES][seat]) == 1 and len(view.rivals) == 1
        patient = menace(t, seat) > max(0.6, menace(t, defender))
        if last_stand or patient or (behind and not takes and not urgent and mine < theirs + 5):
            return 0
    return 1 + 4 * finishes + 2 * takes + 6 * menace(t, defender) + (mine - theirs) / 10


def alliance_worth(view: Appraisal, leader: int) -> float:
    """The bot joins only if it will send a unit, on the side that looks like winning."""
    t, campaign = view.t, attack.campaign(view.t)
    mine = _ready_force(t, view.seat)
    other = campaign.attacker + campaign.defender - leader
    if not mine or _ready_force(t, leader) + mine <= _ready_force(t, other) + 2:
        return 0
    return 0.2 + menace(t, other) - menace(t, leader) + view.honor(view.seat, 2) / 10


def assignment(view: Appraisal, units: list[int], *, cavalry: bool) -> Assign:
    t = view.t
    forces = {piece: figures.unit_force(t, piece) for piece in units}
    strongest_first = sorted(units, key=lambda piece: -forces[piece])
    plan = _besiege if view.side == "attack" else _defend
    postings = plan(view, strongest_first, forces, cavalry)
    campaign = attack.campaign(t)
    is_ally = view.seat not in (campaign.attacker, campaign.defender)
    if is_ally and units and not postings and view.seat not in t[s.HELPED]:
        provinces = t[s.PROVINCES][campaign.defender]
        sign = 1 if view.side == "attack" else -1
        leads = {n: sign * (f[0] - f[1]) for n in provinces for f in [battle.forces(t, n)]}
        postings = [Posting(strongest_first[-1], max(leads, key=leads.__getitem__))]
    return Assign(tuple(postings))


def _besiege(
    view: Appraisal, units: list[int], forces: dict[int, int], cavalry: bool
) -> list[Posting]:
    t, campaign = view.t, attack.campaign(view.t)
    strength = figures.province_strength(t, campaign.defender)
    defenders = [seat for seat, side in t[s.SIDE].items() if side == "defense"]
    reserve = sum(figures.army_force(t, attack.ready(t, d, cavalry=cavalry)) for d in defenders)
    units = [piece for piece in units if forces[piece]]
    if not cavalry and view.seat == campaign.attacker:
        riders = [piece for piece in units if figures.is_cavalry(t, piece)]
        units = [piece for piece in units if piece not in riders]
        if sum(forces[piece] for piece in (*units, *riders)) <= reserve + 1 and not is_desperate(
            view
        ):
            return []
    # What each province still needs to fall, if the defense sent its reserve there.
    needs = {}
    for province in t[s.PROVINCES][campaign.defender]:
        attacking, defending = battle.forces(t, province)
        losing = 0 < attacking <= defending
        needs[province] = (not losing, defending + strength + 1 - attacking)
    order = sorted(needs, key=needs.__getitem__)
    postings: list[Posting] = []
    for at, province in enumerate(order):
        need = max(needs[province][1] + reserve // 2, needs[province][1] - strength + reserve + 1)
        left = sum(forces[piece] for piece in units)
        if at and left < need:
            break
        while units and need > 0:
            piece = next((p for p in reversed(units) if forces[p] >= need), units[0])
            units.remove(piece)
            need -= forces[piece]
            postings.append(Posting(piece, province))
    fronts = list(dict.fromkeys(posting.province for posting in postings)) or order[:1]
    if not view.is_threatened or reserve:
        postings += [Posting(piece, fronts[n % len(fronts)]) for n, piece in enumerate(units)]
    return postings


def _defend(
    view: Appraisal, units: list[int], forces: dict[int, int], cavalry: bool
) -> list[Posting]:
    t, defender = view.t, attack.campaign(view.t).defender
    strength, provinces = figures.province_strength(t, defender), t[s.PROVINCES][defender]
    gaps = {n: f[0] - f[1] for n in provinces for f in [battle.forces(t, n)] if f[0]}
    hand = [s.printed(t, title) for title in t[s.HAND][view.seat]]
    tricks = min(4, 2 * sum(card.kind == "action" and "battle" in card.usable for card in hand))
    postings: list[Posting] = []
    for province in sorted(gaps, key=lambda n: -gaps[n]):
        if sum(forces[piece] for piece in units) + tricks > gaps[province] + 1:
            postings += [Posting(piece, province) for piece in units]
            return postings
    doomed = [n for n in gaps if gaps[n] > strength]
    for province in sorted(doomed, key=gaps.__getitem__):
        need, chosen = gaps[province] - strength, []
        for piece in reversed(units):
            if need > 0:
                chosen.append(piece)
                need -= forces[piece]
        last = len(doomed) == len(provinces) and view.seat == defender
        if last or (need <= 0 and sum(map(view.piece, chosen)) < 6):
            return [Posting(piece, province) for piece in (units if last else chosen)]
    return postings
