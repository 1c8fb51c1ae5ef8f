import pytest

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import stats, turn
from kifu_domain.kit import ROUND
from tests.domain.games.l5r.scenarios import BLUE, GREEN, RED, FirstTurn


def buying(*titles, stronghold="Keep"):
    """Red's dynasty phase, which a last card that it cannot afford keeps open."""
    game = FirstTurn(stronghold)
    game.offer(RED, *titles, "The Maw Beneath")
    return game


def test_l5_16_phases_come_in_order_and_play_passes_on():
    game = FirstTurn(seats=3).resume(turn.BeginTurn(BLUE))
    game.next_turn()
    phases = [new for step in game.steps for var, _, _, new in step.edits if var is s.TURN_PHASE]
    assert phases[:6] == ["straighten", "events", "actions", "attack", "dynasty", "end"]
    assert (game.t.value(s.ACTIVE), game.t.value(ROUND)) == (GREEN, 1)
    game.next_turn()
    assert (game.t.value(s.ACTIVE), game.t.value(ROUND)) == (RED, 2)


def test_l5_17_only_your_own_cards_straighten():
    game = FirstTurn()
    reds = game.put(RED, "Soldier", bowed=True)
    game.put(BLUE, "Farm", bowed=True)
    blues = game.put(BLUE, "Soldier", "Spears", bowed=True)
    game.t.set(s.BOWED, game[s.ATTACHED][blues][0], True)
    game.begin("end")
    assert list(game[s.BOWED]) == [reds]


def test_l5_18_events_resolve_left_to_right_and_are_replaced_face_down():
    game = FirstTurn()
    game.offer(RED, "Omen", "Soldier", "Boon", face_down=True)
    game.t.place(s.DYNASTY_DECK, RED, "Boon")
    game.begin("events")
    assert [fact.amount for fact in game.facts(facts.HonorChanged)] == [2, 1]
    provinces = game.view(RED).families[RED].provinces[:3]
    assert [(p.card, p.face_down) for p in provinces] == [
        ("", True),
        ("Soldier", False),
        ("", True),
    ]
    game.next_turn()
    assert game.honor[RED] == 8
    game.next_turn()
    assert game.honor[RED] == 9


def test_l5_19_others_take_only_open_actions():
    game = FirstTurn()
    soldiers = [game.put(seat, "Soldier") for seat in (RED, BLUE)]
    for seat in (RED, BLUE):
        game.hold(seat, "Shout", "Three", "Sword")
    mine = {m.Play("Shout"), m.Play("Three"), m.Equip("Sword", soldiers[0]), m.Lobby(soldiers[0])}
    assert set(game.begin().moves()) == {m.PASS, *mine}
    game.play(m.PASS)
    assert game.moves() == [m.PASS, m.Play("Shout")]
    assert (
        game.refused(m.Equip("Sword", soldiers[1])).clause
        == game.refused(m.Lobby(soldiers[1])).clause
        == "L5-19"
    )


@pytest.mark.parametrize(("stronghold", "bowed"), [("Keep", True), ("Harbor of Many Flags", False)])
def test_l5_20_a_holding_enters_bowed_and_provinces_refill_face_down(stronghold, bowed):
    game = buying("Farm", "Soldier", stronghold=stronghold).begin("dynasty")
    game.play(m.Recruit(1, "Farm"), m.Dismiss(2, "Soldier"))
    assert game[s.BOWED][game[s.ESTATE][RED][-1]] == bowed
    assert (game[s.COVERED][RED], game[s.DYNASTY_DISCARDS][RED]) == ((1, 2), ("Soldier",))
    assert (
        game.refused(m.Recruit(1, "Farm")).clause
        == game.refused(m.Dismiss(2, "Farm")).clause
        == "L5-20"
    )


def test_l5_21_you_draw_one_card_and_keep_any_number():
    game = FirstTurn()
    game.hold(RED, *["Three"] * 20)
    game.begin("end")
    assert (game.t.value(s.ACTIVE), game.t.size(s.HAND, RED)) == (BLUE, 21)


def test_l5_21_the_hand_limit_option():
    game = FirstTurn(hand_limit=2)
    game.hold(RED, "Three", "Sword", "Shout")
    assert game.begin("end").refused(m.Shed(("Three",))).clause == "L5-21"
    game.play(m.Shed(("Blank", "Sword")))
    assert game[s.HAND][RED] == ("Three", "Shout")


def test_l5_22_the_player_picks_what_to_bow_and_the_excess_is_lost():
    game = buying("Soldier", "Kinsman", "Champion")
    keep, farm, other, mine = 1, *(game.put(RED, card) for card in ("Farm", "Farm", "Mine"))
    game.begin("dynasty").play(m.Recruit(1, "Soldier"))
    assert game.moves() == [m.PayGold((farm, other))]  # the suggestion wastes nothing
    assert (
        game.refused(m.PayGold((keep,))).clause
        == game.refused(m.PayGold((farm, farm))).clause
        == "L5-22"
    )
    game.play(m.PayGold((mine, keep, farm)))
    assert game.refused(m.Recruit(3, "Champion")).clause == "L5-22"
    game.play(m.Recruit(2, "Kinsman"))  # one way to pay, so no question
    assert game.kind() == "buy from the provinces" and game[s.BOWED][other]


def test_l5_22_the_suggestion_spares_a_holding_with_an_action():
    game = buying("Farm")
    game.put(RED, "Tea Garden")
    farm = game.put(RED, "Farm")
    game.begin("dynasty").play(m.Recruit(1, "Farm"))
    assert game.moves() == [m.PayGold((farm,))]


def test_l5_23_cards_out_of_play_do_nothing():
    game = FirstTurn()
    game.offer(RED, "Stone Quarry", "Tea Garden")
    game.hold(RED, "Ring of the Patient Earth", "Charm")
    assert game.begin().moves() == [m.PASS]
    assert stats.province_strength(game.t, RED) == 5
    assert game.refused(m.Play("Charm")).clause == game.refused(m.Use(99)).clause == "L5-23"


def test_l5_24_a_personality_needs_family_honor_unless_a_stronghold_says_otherwise():
    assert buying("Noble").begin("dynasty").refused(m.Recruit(1, "Noble")).clause == "L5-24"
    for stronghold, honor in (("Keep", 6), ("Bulwark of the Last Watch", -9)):
        game = buying("Noble", stronghold=stronghold)
        game.set_honor(honor)
        assert m.Recruit(1, "Noble") in game.begin("dynasty").moves()


def test_l5_24_a_follower_needs_personal_honor():
    game = FirstTurn()
    plain, robed = game.put(RED, "Soldier"), game.put(RED, "Soldier", "Court Robes")
    game.hold(RED, "Elite")
    assert game.begin().refused(m.Equip("Elite", plain)).clause == "L5-24"
    assert m.Equip("Elite", robed) in game.moves()


@pytest.mark.parametrize(
    ("in_play", "wanted", "barred"),
    [
        ("Hero", "Hero", True),
        ("Soldier", "Soldier", False),
        ("Kogane Haruka - exp", "Kogane Haruka - exp", True),
        ("Kogane Haruka - exp2", "Kogane Haruka - exp", True),
        ("Kogane Haruka", "Kogane Haruka - exp", False),
        ("Kogane Haruka - exp", "Kogane Haruka", False),
    ],
)
def test_l5_25_unique_and_experienced_cards_are_alone_in_play(in_play, wanted, barred):
    game = buying(wanted)
    game.set_honor(20)
    game.put(RED, "Mine"), game.put(BLUE, in_play)
    assert (m.Recruit(1, wanted) not in game.begin("dynasty").moves()) == barred
    assert not barred or game.refused(m.Recruit(1, wanted)).clause == "L5-25"


def test_l5_25_a_unique_item_too():
    game = FirstTurn()
    soldier, _ = game.put(RED, "Soldier"), game.put(RED, "Mine")
    game.put(BLUE, "Soldier", "Blade That Thirsts")
    game.hold(RED, "Blade That Thirsts")
    assert game.begin().refused(m.Equip("Blade That Thirsts", soldier)).clause == "L5-25"


@pytest.mark.parametrize(("for_honor", "cost", "honor"), [(False, 1, 5), (True, 3, 7)])
def test_l5_26_your_own_faction_is_cheaper_or_brings_honor(for_honor, cost, honor):
    game = buying("Kinsman", "Hero").begin("dynasty")
    assert game.refused(m.Recruit(2, "Hero", for_honor=True)).clause == "L5-26"
    game.play(m.Recruit(1, "Kinsman", for_honor))
    assert (game.facts(facts.GoldPaid)[0].cost, game.honor[RED]) == (cost, honor)


def test_l5_27_attachments_make_a_unit_and_only_shugenja_carry_spells():
    game = FirstTurn()
    soldier, mage, enemy = game.put(RED, "Soldier"), game.put(RED, "Mage"), game.put(BLUE, "Mage")
    game.hold(RED, "Spears", "Sword", "Charm", "Blank")
    assert game.begin().refused(m.Equip("Charm", soldier)).clause == "L5-27"
    assert (
        game.refused(m.Equip("Sword", enemy)).clause
        == game.refused(m.Equip("Blank", mage)).clause
        == "L5-27"
    )
    game.play(m.Equip("Spears", mage), m.Equip("Sword", mage), m.Equip("Charm", mage))
    unit = game.view(BLUE).families[RED].units[1]
    assert (unit.personality.force, unit.chi, unit.force) == (2, 4, 4)
    assert m.Use(unit.attachments[2].piece) in game.moves()


def test_l5_3_l5_26_a_stronghold_can_deepen_the_discount():
    game = buying("Masterless Pikeman", stronghold="Camp of Mended Banners").begin("dynasty")
    game.play(m.Recruit(1, "Masterless Pikeman"))
    assert game.facts(facts.GoldPaid)[0].cost == s.printed(game.t, "Masterless Pikeman").cost - 3


def test_l5_21_a_hand_just_at_the_limit_sheds_nothing():
    game = FirstTurn(hand_limit=2)
    game.hold(RED, "Three")
    assert (game.begin("end").t.value(s.ACTIVE), game.t.size(s.HAND, RED)) == (BLUE, 2)
