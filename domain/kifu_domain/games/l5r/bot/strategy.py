"""Whom to attack, whom to help, and where to send each unit."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.defense import plan_defense
from kifu_domain.games.l5r.bot.evaluate import Evaluator, total_force
from kifu_domain.games.l5r.moves import Assign, Posting
from kifu_domain.games.l5r.play import armies, equipment, stats
from kifu_domain.games.l5r.state import Sight


def _ready_force(t: Sight, seat: int, *, cavalry: bool = False) -> int:
    return stats.army_force(t, armies.ready(t, seat, cavalry=cavalry))


def victory_progress(t: Sight, seat: int) -> float:
    """How near a family is to winning other than by war, from 0 to 1."""
    racing = stats.rule(t, seat, "honor_victory") > 0
    honor = t[s.HONOR][seat] / max(1, stats.rule(t, seat, "honor_to_win")) if racing else 0
    return max(0, min(1, honor), len(equipment.elements(t, seat)) / 5)


def must_attack(ev: Evaluator) -> bool:
    """Whether the seat has no troops to come, and would lose by waiting for the turn limit."""
    t, honor = ev.t, ev.t[s.HONOR]
    spent = not t.size(s.DYNASTY_DECK, ev.seat) and not t.size(s.FATE_DECK, ev.seat)
    return spent and any(honor[rival] >= honor[ev.seat] for rival in ev.rivals)


def attack_worth(ev: Evaluator, defender: int) -> float:
    """What an attack is worth: above 0 if it is better than staying home."""
    t, seat = ev.t, ev.seat
    mine, theirs = _ready_force(t, seat), _ready_force(t, defender)
    strength = stats.province_strength(t, defender)
    riders = _ready_force(t, seat, cavalry=True)
    urgent = victory_progress(t, defender) > max(0.7, victory_progress(t, seat))
    outflanks = riders > strength + _ready_force(t, defender, cavalry=True)
    if mine > strength and must_attack(ev):
        return mine / (1 + theirs)
    if mine <= strength or not (outflanks or mine > theirs + (0 if urgent else 2)):
        return 0
    takes = outflanks or mine > theirs + strength
    finishes = takes and len(t[s.PROVINCES][defender]) == 1
    # Attackers come home bowed, and cannot defend.
    exposed = max(total_force(t, rival) for rival in ev.rivals) > stats.province_strength(t, seat)
    if exposed and not finishes:
        behind = len(t[s.PROVINCES][seat]) < len(t[s.PROVINCES][defender])
        last_stand = len(t[s.PROVINCES][seat]) == 1 and len(ev.rivals) == 1
        patient = victory_progress(t, seat) > max(0.6, victory_progress(t, defender))
        if last_stand or patient or (behind and not takes and not urgent and mine < theirs + 5):
            return 0
    return 1 + 4 * finishes + 2 * takes + 6 * victory_progress(t, defender) + (mine - theirs) / 10


def alliance_worth(ev: Evaluator, leader: int) -> float:
    """What joining a side is worth: 0 unless the seat has a unit, and the side should win."""
    t, campaign = ev.t, armies.campaign(ev.t)
    mine = _ready_force(t, ev.seat)
    other = campaign.attacker + campaign.defender - leader
    if not mine or _ready_force(t, leader) + mine <= _ready_force(t, other) + 2:
        return 0
    return (
        0.2 + victory_progress(t, other) - victory_progress(t, leader) + ev.honor(ev.seat, 2) / 10
    )


def assignment(ev: Evaluator, units: list[int], *, cavalry: bool) -> Assign:
    t = ev.t
    forces = {piece: stats.unit_force(t, piece) for piece in units}
    strongest_first = sorted(units, key=lambda piece: -forces[piece])
    if ev.side == "attack":
        postings = _plan_attack(ev, strongest_first, forces, cavalry)
    else:
        postings = plan_defense(ev, strongest_first, forces)
    campaign = armies.campaign(t)
    is_ally = ev.seat not in (campaign.attacker, campaign.defender)
    if is_ally and units and not postings and ev.seat not in t[s.HELPED]:
        provinces = t[s.PROVINCES][campaign.defender]
        sign = 1 if ev.side == "attack" else -1
        leads = {n: sign * (f[0] - f[1]) for n in provinces for f in [armies.forces(t, n)]}
        postings = [Posting(strongest_first[-1], max(leads, key=leads.__getitem__))]
    return Assign(tuple(postings))


def _plan_attack(
    ev: Evaluator, units: list[int], forces: dict[int, int], cavalry: bool
) -> list[Posting]:
    t, campaign = ev.t, armies.campaign(ev.t)
    strength = stats.province_strength(t, campaign.defender)
    defenders = [seat for seat, side in t[s.SIDE].items() if side == "defense"]
    reserve = sum(_ready_force(t, d, cavalry=cavalry) for d in defenders)
    units = [piece for piece in units if forces[piece]]
    if not cavalry and ev.seat == campaign.attacker:
        riders = [piece for piece in units if stats.is_cavalry(t, piece)]
        units = [piece for piece in units if piece not in riders]
        outmatched = sum(forces[piece] for piece in (*units, *riders)) <= reserve + 1
        if outmatched and not must_attack(ev):
            return []
    # What each province still needs to fall, if the defense sent its reserve there.
    needs = {}
    for province in t[s.PROVINCES][campaign.defender]:
        attacking, defending = armies.forces(t, province)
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
    if not ev.is_threatened or reserve:
        postings += [Posting(piece, fronts[n % len(fronts)]) for n, piece in enumerate(units)]
    return postings
