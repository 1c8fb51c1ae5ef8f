import pytest

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import armies, stats
from tests.domain.games.l5r.scenarios import BLUE, GREEN, RED, YELLOW, FirstTurn, send


def fought(attackers, defenders, *strongholds):
    """A battle at province 1 between units, each a personality with its attachments."""
    game = FirstTurn(*strongholds)
    sides = ((RED, attackers), (BLUE, defenders))
    armies = [[game.put(seat, *unit.split("+")) for unit in units] for seat, units in sides]
    game.attack(*armies).finish_attack()
    return game, *armies


def test_l5_32_an_attack_is_optional_and_names_one_other_family():
    game = FirstTurn(seats=3).begin("attack")
    assert game.moves() == [m.StayHome(), m.Attack(BLUE), m.Attack(GREEN)]
    assert game.refused(m.Attack(RED)).clause == "L5-32"


def test_l5_33_an_ally_joins_one_side_and_gains_honor_with_its_first_unit():
    game = FirstTurn(seats=4)
    soldier, rider = game.put(GREEN, "Soldier"), game.put(GREEN, "Rider")
    game.put(YELLOW, "Soldier")
    game.begin("attack").play(m.Attack(BLUE))
    assert game.refused(m.Invite((BLUE,))).clause == "L5-33"
    game.play(m.Invite((GREEN,)), m.Invite((YELLOW, GREEN)))
    assert game.moves() == [m.StayOut(), m.Ally(RED), m.Ally(BLUE)]
    game.play(m.Ally(RED))
    assert game.refused(m.Ally(RED)).clause == "L5-33"
    game.play(m.Ally(BLUE), send())
    assert game.honor == (5, 5, 5, 5)
    game.play(send(soldier))
    assert game.honor == (5, 5, 7, 5)
    game.play(send(), send(rider))
    assert game.honor == (5, 5, 7, 5)


def test_l5_33_an_ally_is_no_enemy():
    game = FirstTurn(seats=3)
    reds, blues, greens = (game.put(seat, "Soldier") for seat in (RED, BLUE, GREEN))
    game.hold(RED, "Pinned Down")
    game.begin("attack").play(m.Attack(BLUE), m.Invite((GREEN,)), m.Invite(()), m.Ally(RED))
    game.play(send(reds), send(greens), send(blues))
    assert game.moves() == [m.PASS, m.Play("Pinned Down", target=blues)]


def test_l5_34_units_are_assigned_in_four_steps_with_allies_after_their_leader():
    game = FirstTurn(seats=4)
    riders = [game.put(seat, "Rider") for seat in game.t.seats]
    bowed = game.put(RED, "Soldier", bowed=True)
    game.begin("attack").play(m.Attack(GREEN), m.Invite((YELLOW,)), m.Invite((BLUE,)))
    game.play(m.Ally(GREEN), m.Ally(RED))
    twice = m.Assign((m.Posting(riders[RED], 1), m.Posting(riders[RED], 2)))
    for illegal in (send(bowed), send(riders[BLUE]), send(riders[RED], to=5), twice):
        assert game.refused(illegal).clause == "L5-34"
    assert send(riders[RED]) in game.moves()
    steps = []
    while game.kind().startswith("assign"):
        steps.append((game.asked, game.kind()))
        game.play(send())
    order = (RED, YELLOW, GREEN, BLUE)
    assert steps == [(seat, kind) for kind in ("assign units", "assign cavalry") for seat in order]


def test_l5_35_a_unit_is_cavalry_only_if_all_of_it_rides():
    game = FirstTurn()
    units = [("Rider", "Horse", "Sword"), ("Rider", "Spears"), ("Soldier", "Horse")]
    units += [("Soldier", "Steppe Pony")]
    put = [game.put(RED, *unit) for unit in units]
    assert [stats.is_cavalry(game.t, piece) for piece in put] == [True, False, False, True]
    game.begin("attack").play(m.Attack(BLUE), send())
    assert game.refused(send(put[1])).clause == "L5-35"


def test_l5_36_battles_are_fought_apart_in_the_attackers_order():
    game = FirstTurn()
    first, second, guard = game.put(RED, "Soldier"), game.put(RED, "Mage"), game.put(BLUE, "Rider")
    game.begin("attack").play(m.Attack(BLUE), m.Assign((m.Posting(first, 1), m.Posting(second, 3))))
    game.play(send(guard, to=3))
    assert game.moves() == [m.Fight(1), m.Fight(3)]
    game.play(m.Fight(3))
    results = [(fact.province, fact.winner) for fact in game.facts(facts.BattleFought)]
    assert results == [(3, BLUE), (1, RED)]


def test_l5_37_one_terrain_takes_effect_after_all_actions():
    game = FirstTurn()
    soldier, guard = game.put(RED, "Soldier"), game.put(BLUE, "Champion")
    late = game.put(BLUE, "Soldier")
    game.hold(RED, "Narrow Pass"), game.hold(BLUE, "High Ground", "Forced March")
    game.attack([soldier], [guard]).play(m.Play("High Ground"))
    assert game.refused(m.Play("Narrow Pass")).clause == "L5-37"
    assert armies.forces(game.t, 1) == (3, 6)
    game.play(m.PASS, m.Play("Forced March", target=late))
    game.finish_attack()
    assert game.facts(facts.BattleFought)[0].defense == 11
    assert stats.force(game.t, guard) == 6 and "High Ground" in game[s.FATE_DISCARDS][BLUE]


def test_l5_38_bowed_cards_count_nothing():
    game = FirstTurn()
    soldier = game.put(RED, "Soldier", "Spears", "Sword")
    forces = []
    for piece in (soldier + 1, soldier + 2, soldier):
        forces.append(stats.army_force(game.t, [soldier]))
        game.t.set(s.BOWED, piece, True)
    game.t.drop(s.BOWED, soldier + 1)
    assert [*forces, stats.army_force(game.t, [soldier])] == [6, 4, 3, 0]


def test_l5_39_the_weaker_army_is_destroyed_for_two_honor_a_card():
    game, attackers, defenders = fought(["Mage+Sword", "Hero+Spears"], ["Champion"])
    assert game.in_play(*attackers, *defenders) == [False, False, True]
    assert game.honor == (5, 13) and game[s.DEEDS][BLUE, "battles_won"] == 1


def test_l5_39_the_honor_goes_to_the_leader():
    game = FirstTurn(seats=3)
    guard, ally = game.put(BLUE, "Hero"), game.put(GREEN, "Soldier")
    game.begin("attack").play(m.Attack(BLUE), m.Invite((GREEN,)), m.Invite(()), m.Ally(RED))
    game.play(send(), send(ally), send(guard))
    assert game.honor == (7, 5, 7)


def test_l5_40_a_tie_destroys_both_armies_for_one_honor_an_enemy_card():
    game, attackers, defenders = fought(["Soldier"], ["Mage+Spears"])
    assert game.in_play(*attackers, *defenders) == [False, False]
    assert game.honor == (7, 6)


def test_l5_40_nobody_ties_with_an_absent_side():
    game, attackers, _ = fought(["Imperial Herald"], [])
    (fact,) = game.facts(facts.BattleFought)
    assert (fact.attack, fact.tied, fact.winner, game.in_play(*attackers)) == (
        0,
        False,
        None,
        [True],
    )


@pytest.mark.parametrize(("defenders", "destroyed"), [([], True), (["Hero"], False)])
def test_l5_41_a_province_falls_to_more_than_its_strength_and_its_defense(defenders, destroyed):
    game = FirstTurn()
    game.offer(BLUE, "Mine", "Farm", face_down=True)
    game.attack([game.put(RED, "Champion")], [game.put(BLUE, card) for card in defenders])
    assert game[s.PROVINCES][BLUE] == ((2, 3, 4) if destroyed else (1, 2, 3, 4))
    assert game[s.DYNASTY_DISCARDS][BLUE] == ("Mine",) * destroyed
    assert game[s.DEEDS][RED, "provinces_destroyed"] == destroyed


def test_l5_42_attackers_and_allies_come_home_bowed_and_defenders_do_not():
    game = FirstTurn(seats=3)
    reds, blues, greens = (game.put(seat, "Soldier") for seat in (RED, BLUE, GREEN))
    game.hold(RED, "Blank"), game.offer(RED, "Mine")
    game.begin("attack").play(m.Attack(BLUE), m.Invite(()), m.Invite((GREEN,)), m.Ally(BLUE))
    game.play(send(reds), send(blues, to=2), send(greens, to=2))
    game.finish_attack()
    assert (sorted(game[s.BOWED]), dict(game[s.ASSIGNED])) == ([reds, greens], {})


@pytest.mark.parametrize(
    ("attackers", "stronghold", "honor", "bowed"),
    [
        (["Champion"], "Keep", 7, True),
        (["Champion+War Drum"], "Keep", 8, True),
        (["Champion"], "The Weeping Pit", 5, True),
        (["Kogane Haruka - exp2"], "Keep", 9, False),
    ],
)
def test_cards_change_the_rules_of_battle(attackers, stronghold, honor, bowed):
    game, (winner,), _ = fought(attackers, ["Hero"], stronghold)
    assert (game.honor[RED], game[s.BOWED][winner]) == (honor, bowed)


def test_the_loss_of_a_province_can_be_answered():
    game = FirstTurn()
    game.hold(BLUE, "Oath of Vengeance")
    game.attack([game.put(RED, "Champion")]).play_defaults("react or pass")
    game.play(m.Play("Oath of Vengeance"))
    assert [fact.card for fact in game.facts(facts.CardEntered)] == ["Vengeful Spirit"]


def test_l5_3_l5_33_a_stronghold_can_earn_more_as_an_ally():
    game = FirstTurn("Keep", "Keep", "Camp of Mended Banners", seats=3)
    ally = game.put(GREEN, "Soldier")
    game.begin("attack").play(m.Attack(BLUE), m.Invite((GREEN,)), m.Invite(()), m.Ally(RED))
    game.play(send(), send(ally))
    assert game.honor[GREEN] == 9


def test_l5_12_battle_actions_count_as_deeds_and_a_change_can_end_with_the_battle():
    game = FirstTurn()
    guard = game.put(BLUE, "Champion")
    game.hold(BLUE, "Hold the Line", "Shout"), game.offer(RED, "Mine")
    game.attack([game.put(RED, "Soldier")], [guard]).play(m.Play("Hold the Line"), m.Play("Shout"))
    assert (game.facts(facts.BattleFought)[0].defense, stats.force(game.t, guard)) == (8, 6)
    assert (game.t.value(s.ACTIVE), game[s.DEEDS][BLUE, "battle_actions"]) == (RED, 1)


def test_l5_14_a_battle_stops_when_the_defender_is_out():
    game = FirstTurn(seats=3)
    game.set_honor(5, -16), game.hold(RED, "Insult", "Blank"), game.offer(RED, "Mine")
    game.attack([game.put(RED, "Champion")]).play(m.Play("Insult", family=BLUE))
    assert (game.kind(), game.facts(facts.BattleFought)) == ("buy from the provinces", [])


def test_an_effect_on_the_defender_touches_no_other_family():
    game = FirstTurn(seats=3)
    game.hold(RED, "Blank")
    soldier = game.put(RED, "Soldier", "Siege Engineers")
    game.attack([soldier]).play(next(move for move in game.moves() if isinstance(move, m.Use)))
    assert [stats.rule(game.t, seat, "province_strength") for seat in game.t.seats] == [5, 2, 5]
