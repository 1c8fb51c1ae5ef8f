import pytest

from kifu_domain.engine.seating import Resign
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content.schema import StrongholdRow
from kifu_domain.games.l5r.play import family, pieces, turn
from kifu_domain.kit import RESULT
from tests.domain.games.l5r.scenarios import BLUE, BUNDLED, GREEN, PACK, RED, FirstTurn, with_rows

RINGS = [ring.name for ring in BUNDLED.rings]


def ending(game):
    result = game.t.value(RESULT)
    return result and (result.winners, result.reason)


def test_l5_10_the_last_family_wins():
    game = FirstTurn()
    game.t.fill(s.PROVINCES, BLUE, [1])
    game.attack([game.put(RED, "Champion")])
    assert ending(game) == ((RED,), "military")


def test_l5_10_families_that_go_out_together_share_the_win_despite_a_reaction_between():
    game = FirstTurn()
    game.set_honor(-15, -16)
    game.hold(RED, "Ruin"), game.hold(BLUE, "Sulk")
    game.begin().play(m.Play("Ruin"), m.Play("Sulk"))
    game.pass_reactions()
    assert ending(game) == ((RED, BLUE), "military")


@pytest.mark.parametrize(
    ("stronghold", "honor", "wins"),
    [("Keep", 40, True), ("Keep", 39, False), ("House Behind the Screen", 50, False)],
)
def test_l5_11_forty_honor_wins_at_the_start_of_the_turn(stronghold, honor, wins):
    game = FirstTurn(stronghold)
    game.set_honor(honor)
    game.begin().next_turn()
    assert ending(game) is None
    game.next_turn()
    assert ending(game) == (((RED,), "honor") if wins else None)


def test_l5_11_a_resigned_seat_does_not_end_the_game():
    game = FirstTurn(seats=3).begin()
    game.set_honor(5, 45, 5)
    game.act(BLUE, Resign())
    assert ending(game.resume(turn.BeginTurn(BLUE))) is None


def test_l5_12_the_fifth_ring_wins():
    game = FirstTurn()
    for ring in RINGS[:3]:
        game.put(RED, ring)
    game.t.set(s.DEEDS, (RED, "battles_won"), 2)
    game.hold(RED, *RINGS[3:])
    game.begin().play(m.PlayRing(RINGS[3]))
    assert ending(game) is None
    game.play(m.PlayRing(RINGS[4]))
    assert ending(game) == ((RED,), "enlightenment")


@pytest.mark.parametrize(
    ("ring", "feat"), [(ring.name, feat) for ring in BUNDLED.rings for feat in ring.feats]
)
def test_l5_12_a_ring_waits_for_its_feat(ring, feat):
    def arranged(short):
        game = FirstTurn()
        game.hold(RED, ring, *["Blank"] * (feat.count + short) * (feat.deed == "small_hand"))
        for _ in range(feat.count - short):
            if feat.deed == "holdings":
                game.put(RED, "Farm")
            else:
                family.note_deed(game.t, RED, feat.deed)
        return game.begin()

    assert arranged(short=1).refused(m.PlayRing(ring)).clause == "L5-12"
    assert m.PlayRing(ring) in arranged(short=0).moves()


@pytest.mark.parametrize(("honor", "out"), [(-14, False), (-15, True)])
def test_l5_13_a_family_is_out_at_minus_twenty(honor, out):
    game = FirstTurn(seats=3)
    game.set_honor(5, honor)
    game.hold(RED, "Insult")
    game.begin().play(m.Play("Insult", family=BLUE))
    game.next_turn()
    assert (game[s.OUT][BLUE], game.t.value(s.ACTIVE)) == (out, GREEN if out else BLUE)


def test_l5_13_l5_14_a_family_with_no_province_is_out_and_the_attack_stops():
    game = FirstTurn(seats=3)
    game.t.fill(s.PROVINCES, BLUE, [1])
    champion = game.put(RED, "Champion")
    game.attack([champion])
    assert game[s.OUT][BLUE] and game.t.value(s.CAMPAIGN) is None
    assert game[s.BOWED][champion] and ending(game) is None


def test_l5_14_what_it_owned_leaves_and_what_it_controlled_goes_back():
    game = FirstTurn(seats=3)
    t = game.t
    taken, lost = game.put(BLUE, "Soldier", "Sword"), game.put(GREEN, "Champion", "Spears")
    pieces.hand_over(t, taken, RED), pieces.hand_over(t, lost, BLUE)
    reds, blues = pieces.enter(t, RED, "Horse", taken), pieces.enter(t, BLUE, "Sword", lost)
    game.hold(RED, "Insult"), game.hold(BLUE, "Three"), game.offer(BLUE, "Mine")
    game.set_honor(5, -18)
    t.put(s.FAVOR, BLUE)
    census = RULES.census(t)
    game.begin().play(m.Play("Insult", family=BLUE))
    game.pass_reactions()
    assert game.in_play(taken, reds, blues, lost) == [False, False, False, True]
    assert [t[s.CONTROLLER][piece] for piece in s.unit(t, lost)] == [GREEN, GREEN]
    assert "Horse" in t[s.FATE_DISCARDS][RED] and t.value(s.FAVOR) == s.NOBODY
    assert {"Soldier", "Sword", "Three", "Mine", "Keep"} <= set(t[s.REMOVED][BLUE])
    assert RULES.census(t) == census


def test_l5_14_the_turn_of_a_family_that_is_out_ends():
    game = FirstTurn(seats=3)
    game.set_honor(-18)
    game.hold(RED, "Insult")
    game.begin().play(m.Play("Insult", family=RED))
    assert (game.t.value(s.ACTIVE), game.t.value(s.TURN)) == (BLUE, 2)


@pytest.mark.parametrize(("honors", "winners"), [((3, 9, 4), (BLUE,)), ((9, 3, 9), (RED, GREEN))])
def test_l5_15_after_max_turns_the_most_honored_win(honors, winners):
    game = FirstTurn(seats=3, max_turns=4)
    game.set_honor(*honors)
    game.begin().play_defaults(lambda: False)
    assert (ending(game), game.t.value(s.TURN)) == ((winners, "turn limit"), 4)


def test_l5_3_a_stronghold_can_move_both_bounds_of_honor():
    bounds = (ab.Override("honor_to_win", 6), ab.Override("honor_floor", 0))
    pack = with_rows(PACK, strongholds=[StrongholdRow("Fort", "crab", 5, 3, 5, bounds)])
    game = FirstTurn("Fort", "Fort", seats=3, pack=pack)
    game.set_honor(6), game.hold(RED, "Insult")
    game.begin().play(m.Play("Insult", family=BLUE))
    game.play_defaults(lambda: False)
    assert (game[s.OUT][BLUE], ending(game)) == (True, ((RED,), "honor"))


def test_l5_3_a_family_that_never_loses_honor_is_not_asked_about_it_and_pays_none():
    fort = StrongholdRow("Fort", "crab", 5, 3, 5, (ab.Override("loses_honor", 0),))
    game = FirstTurn("Fort", pack=with_rows(PACK, strongholds=[fort]))
    victim = game.put(BLUE, "Soldier")
    game.hold(RED, "Insult", "Whispered Slander")
    game.begin().play(m.Play("Insult", family=RED), m.Play("Whispered Slander", target=victim))
    assert game.honor[RED] == 5


def test_l5_14_a_borrowed_card_goes_back_to_its_owner_for_good():
    game = FirstTurn(seats=3)
    borrowed = game.put(GREEN, "Soldier")
    pieces.hand_over(game.t, borrowed, BLUE), game.t.set(s.LENT_BY, borrowed, RED)
    game.set_honor(5, -18), game.hold(RED, "Insult")
    game.begin().play(m.Play("Insult", family=BLUE))
    game.next_turn()
    assert game[s.CONTROLLER][borrowed] == GREEN


def test_l5_14_the_hidden_cards_of_a_family_that_is_out_stay_hidden():
    game = FirstTurn(seats=3)
    game.set_honor(5, -18), game.hold(RED, "Insult"), game.hold(BLUE, "Three")
    game.begin().play(m.Play("Insult", family=BLUE))
    game.pass_reactions()
    assert "Three" in game[s.REMOVED][BLUE]
    assert game.t.seen_by(RED)[s.REMOVED][BLUE] == ()
