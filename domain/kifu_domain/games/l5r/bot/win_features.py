"""What a family's chance to win is estimated from."""

import math

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.evaluate import total_force
from kifu_domain.games.l5r.play import armies, equipment, stats
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import ROUND
from kifu_domain.kit.win_features import WinFeatures

LONG_GAME = 12  # rounds
AMPLE_INCOME = 20


def win_features(t: Sight) -> WinFeatures:
    living = s.living(t)
    by_seat = [_of(t, seat) if seat in living else {} for seat in t.seats]
    return WinFeatures(min(1, t.value(ROUND) / LONG_GAME), by_seat)


def _of(t: Sight, seat: int) -> dict[str, float]:
    honor, people = t[s.HONOR][seat], t[s.PEOPLE][seat]
    racing = stats.rule(t, seat, "honor_victory") > 0
    race = min(1, max(0, honor) / max(1, stats.rule(t, seat, "honor_to_win"))) if racing else 0
    rings = len(equipment.elements(t, seat)) / 5
    provinces, active = len(t[s.PROVINCES][seat]), t.value(s.ACTIVE) == seat
    has_bought = active and t.value(s.TURN_PHASE) in ("dynasty", "end")
    force = total_force(t, seat)
    falling, doomed = _losses_in_sight(t, seat)
    return {
        "score": honor / 10,
        "honor race": race**2,
        "near an honor victory": race**6,
        "rings": rings,
        "near enlightenment": rings**3,
        "provinces": math.sqrt(provinces),
        "province strength": stats.province_strength(t, seat),
        "force": math.sqrt(max(0, force)),
        "ready force": math.sqrt(max(0, stats.army_force(t, armies.ready(t, seat, cavalry=False)))),
        "personalities": math.sqrt(len(people)),
        "personal honor": math.sqrt(max(0, sum(stats.personal_honor(t, each) for each in people))),
        "income": min(AMPLE_INCOME, sum(stats.gold(t, piece) for piece in t[s.ESTATE][seat])),
        "holding abilities": sum(len(s.card_of(t, each).abilities) for each in t[s.ESTATE][seat]),
        "hand": math.sqrt(t.size(s.HAND, seat)),
        "favor": t.value(s.FAVOR) == seat,
        "on turn": active and not has_bought,
        "attacking force": math.sqrt(max(0, force)) if active and not has_bought else 0,
        "falling provinces": falling / max(1, provinces),
        "outnumbered force": math.sqrt(doomed),
    }


def _losses_in_sight(t: Sight, seat: int) -> tuple[int, int]:
    """The provinces and the force that a seat would lose, if the battles ended as they stand."""
    campaign = t.value(s.CAMPAIGN)
    if campaign is None or seat not in (campaign.attacker, campaign.defender):
        return 0, 0
    battles = [armies.forces(t, province) for province in t[s.PROVINCES][campaign.defender]]
    if seat == campaign.attacker:
        return 0, sum(max(0, attack) for attack, defense in battles if attack <= defense)
    strength = stats.province_strength(t, seat)
    falling = sum(attack > defense + strength for attack, defense in battles)
    return falling, sum(max(0, defense) for attack, defense in battles if defense <= attack)
