"""Cards by hand: L5-52 to L5-58."""

import pytest

from kifu_domain import deals
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.sanctions import Eject
from kifu_domain.engine.seating import HandToBot, Join, Resign
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.picked_effects import FORMS, PickedEffect, effect_of
from kifu_domain.games.l5r.content.printed import parts_of
from kifu_domain.games.l5r.play import by_hand_facts as told
from kifu_domain.kit import SPECTATOR, By, Refusal
from kifu_domain.kit.flow import NO_SEAT
from kifu_sim.testing import Scenario
from tests.domain.games.l5r.printed_cards import PRINTED
from tests.domain.games.l5r.scenarios import BLUE, GREEN, RED, FirstTurn

PROPOSE, ACCEPT, OBJECT = m.ProposeEffects(), m.AcceptEffects(), m.ObjectToEffects()
PICKING, AGREEING = "carry a card's text out", "accept or object to a card's effects"


def table(*hand, by_hand=True, **options):
    game = FirstTurn(pack=PRINTED, by_hand=by_hand, **options)
    game.hold(RED, *hand)
    return game


def honor(kind, amount, seat):
    return [m.PickEffect(kind, amount=n, seats=to) for n, to in ((0, ()), (amount, ()))] + [
        m.PickEffect(kind, amount=amount, seats=(seat,))
    ]


def toast(game):
    return game.play(m.PlayByHand("Toast"), *honor("gain_honor", 2, RED), PROPOSE)


def offered(game):
    return {move.card for move in game.moves() if isinstance(move, m.PlayByHand)}


def test_l5_52_without_the_option_a_printed_text_does_nothing_and_the_table_says_so():
    game = table("Toast", by_hand=False).begin()
    assert game.refused(m.PlayByHand("Toast")).clause == "L5-52"
    assert "by_hand=true" in RULES.table_notes(game.t)[0]
    assert Scenario(RULES, pack=PRINTED).facts(told.TextsIgnored)
    assert not RULES.table_notes(table().t)
    assert not Scenario(RULES).facts(told.TextsIgnored)


def test_l5_52_no_bot_takes_a_seat():
    game = table(arbiter=True)
    assert game.refused(HandToBot(RED, "smart"), RED).clause == "L5-52"
    assert game.refused(Eject(RED, "Away", "smart"), NO_SEAT, By.ARBITER).clause == "L5-52"
    setup = new_setup(RULES, 2, PRINTED, bytes(32), {"by_hand": "true"})
    with pytest.raises(Refusal, match="No bot can play"):
        Referee.create(RULES, setup, bytes(32))[0].act(0, Join("Bot", bot="smart"), By.BOT)


def test_l5_52_version_1_has_no_such_option():
    assert "by_hand" not in dict(Scenario(RULES, version=1).t.setup.options)


def test_l5_53_a_text_is_cut_at_the_headings_that_name_a_timing():
    text = 'Tall. Fire Battle/Open, Bow, 3 Gold: Wave. Note: He has "Limited: Nod." Interrupt: No.'
    wave, no, rest = parts_of(text, "item")
    assert (wave.gold, wave.bows, "other_phase" in wave.moments) == (3, True, True)
    assert (no.text, no.moments) == ("Interrupt: No.", {"reaction"})
    assert rest.text == 'Tall. Note: He has "Limited: Nod."'
    assert parts_of(text, "action") == (wave, no)


def test_l5_53_a_card_is_offered_at_its_timing_if_it_can_be_paid_for():
    hand = ("Toast", "Rumor", "Lunge", "Signal", "Retort", "Ring of Foam")
    game = table(*hand)
    game.hold(BLUE, *hand)
    game.put(RED, "Quay", bowed=True)
    assert offered(game.begin()) == {"Toast", "Rumor", "Ring of Foam"}
    assert offered(game.play(m.PASS)) == {"Rumor"}
    game.arrange(s.BOWED, {game[s.STRONGHOLD][RED]: True}).begin()
    assert game.refused(m.PlayByHand("Toast")).clause == "L5-22"
    game.put(RED, "Archer")
    game.attack([game.put(RED, "Soldier")]).play_defaults("act in the battle or pass")
    assert offered(game) == {"Rumor", "Signal"}
    assert offered(game.play(m.PASS)) == {"Rumor", "Lunge", "Signal"}


def test_l5_53_a_card_in_play_works_once_a_turn_and_bows_if_it_says_so():
    game = FirstTurn("Pier", pack=PRINTED, by_hand=True)
    pier, poet = game[s.STRONGHOLD][RED], game.put(RED, "Poet", bowed=True)
    inn = game.put(RED, "Inn")
    game.begin()
    for card, piece in (("Pier", pier), ("Poet", poet), ("Inn", inn)):
        game.play(m.PlayByHand(card, piece), PROPOSE, ACCEPT)
    assert (game[s.BOWED][pier], game[s.BOWED][inn], offered(game)) == (True, False, {"Inn"})


def test_l5_53_who_is_asked_to_react_does_not_depend_on_a_hand():
    for card, can_play in (("Excuse", {"Excuse"}), ("Blank", set())):
        game = table("Insult")
        game.hold(BLUE, card)
        game.begin().play(m.Play("Insult", family=BLUE))
        assert (game.waiting, game.kind(), offered(game)) == ([BLUE], "react or pass", can_play)


def test_l5_53_a_reaction_can_prevent_its_trigger():
    game = table("Insult")
    game.hold(BLUE, "Excuse")
    game.begin().play(m.Play("Insult", family=BLUE), m.PlayByHand("Excuse"))
    game.play(m.PickEffect("prevent"), PROPOSE, ACCEPT)
    assert (game.honor, game[s.FATE_DISCARDS][BLUE]) == ((5, 5), ("Excuse",))


def test_l5_53_a_ring_enters_play_by_agreement():
    game = table("Ring of Foam").begin().play(m.PlayByHand("Ring of Foam"), PROPOSE)
    assert "put it into play" in game.prompt().text
    assert game.play(ACCEPT).view(SPECTATOR).families[RED].rings == ("water",)


def test_l5_53_a_terrain_lies_on_the_battle_and_is_carried_out_last():
    game = table("Marsh")
    game.attack([game.put(RED, "Soldier")]).play_defaults("act in the battle or pass")
    game.play(m.PlayByHand("Marsh"), PROPOSE, ACCEPT)
    assert (game.t.value(s.TERRAIN).card, game.kind()) == ("Marsh", PICKING)
    game.play(*honor("gain_honor", 1, RED), PROPOSE, ACCEPT)
    assert (game.honor, game[s.FATE_DISCARDS][RED]) == ((6, 5), ("Marsh",))


def test_l5_54_effects_are_picked_a_detail_at_a_time_and_can_be_taken_back():
    game = table("Rumor")
    own, enemy = game.put(RED, "Soldier"), game.put(BLUE, "Soldier")
    game.begin().play(m.PlayByHand("Rumor"), *honor("lose_honor", 1, BLUE), m.DropEffect())
    game.play(m.PickEffect("force"), m.PickEffect("force", amount=-2))
    game.play(m.PickEffect("force", amount=-2, until="turn"))
    assert game.refused(m.PickEffect("force", "", -2, "turn", (1,))).clause == "L5-54"
    game.play(m.PickEffect("force", "", -2, "turn", (own, enemy)), PROPOSE)
    assert not game[s.MODIFIERS]
    families = game.play(ACCEPT).view(RED).families
    assert [(each.honor, each.units[0].force) for each in families] == [(5, 1), (5, 1)]


def test_l5_54_picking_ends():
    game = table("Rumor").begin().play(m.PlayByHand("Rumor"))
    game.play(*[m.PickEffect("survey"), m.DropEffect()] * 16)
    assert game.moves() == [m.WithdrawCard(), PROPOSE]


def test_l5_54_every_kind_of_effect_does_something():
    idle = {kind for kind in FORMS if effect_of(PickedEffect(kind, "nothing", 1)) is None}
    assert idle == {"negate", "pay"}


def test_l5_54_a_duel_is_begun_by_ones_own_personality_and_gold_can_be_added():
    game = table("Bribe")
    own, enemy = game.put(RED, "Soldier"), game.put(BLUE, "Soldier")
    game.begin().play(m.PlayByHand("Bribe"), m.PickEffect("pay"), m.PickEffect("pay", amount=4))
    assert game.refused(PROPOSE).clause == "L5-22"
    game.play(m.DropEffect(), m.PickEffect("duel"), m.PickEffect("duel", "lose 3"))
    game.play(m.PickEffect("duel", "lose 3", pieces=(enemy, own)), PROPOSE, ACCEPT, m.RefuseDuel())
    assert game.honor == (5, 2)


def test_l5_55_it_takes_hold_and_is_paid_for_only_when_every_rival_accepts():
    game = toast(table("Toast", seats=3).begin())
    (proposed,) = game.facts(told.EffectsProposed, SPECTATOR)
    for said in (game.prompt(BLUE).text, proposed.story(game.t)):
        assert "Gain 2 Honor." in said
        assert "for 2 gold: give Red 2 honor" in said
    game.play(ACCEPT)
    assert (game.waiting, game.honor, game[s.BOWED]) == ([GREEN], (5, 5, 5), {})
    game.play(ACCEPT)
    assert (game.honor, game[s.FATE_DISCARDS][RED]) == ((7, 5, 5), ("Toast",))
    assert game[s.BOWED][game[s.STRONGHOLD][RED]]


def test_l5_55_a_seat_that_resigned_is_not_asked():
    game = table("Toast", seats=3).begin()
    game.act(BLUE, Resign())
    assert toast(game).waiting == [GREEN]


def test_l5_56_an_objection_or_a_deadline_cancels_for_free_and_twice_at_most():
    game = toast(table("Toast").begin()).play(OBJECT)
    game.act(RED, deals.Dispute("It does say so.", step=game.t.step))
    toast(game).act(BLUE, game.referee.default(BLUE), by=By.CLOCK)
    assert [f.cause for f in game.facts(told.ProposalCancelled)] == ["objection", "deadline"]
    assert (game.honor, game[s.HAND][RED], game[s.BOWED]) == ((5, 5), ("Toast",), {})
    assert game.refused(m.PlayByHand("Toast")).clause == "L5-56"
    game.next_turn()
    assert not game[s.BY_HAND_TRIES]


@pytest.mark.parametrize(("answer", "gained"), [(ACCEPT, 6), (OBJECT, 5)])
def test_l5_56_an_event_has_a_second_try(answer, gained):
    game = table()
    game.offer(RED, "Regatta", face_down=True)
    game.begin("events").play(PROPOSE, OBJECT, *honor("gain_honor", 1, RED), PROPOSE, answer)
    assert (game.honor[RED], game.t.value(s.BY_HAND_PLAYS)) == (gained, ())
    assert game[s.DYNASTY_DISCARDS][RED] == ("Regatta",)


def interrupted():
    game = table("Toast")
    game.hold(BLUE, "Retort")
    return toast(game.begin()).play(m.PlayByHand("Retort"))


def test_l5_57_a_negated_card_is_paid_for_and_spent():
    game = interrupted().play(m.PickEffect("negate"), PROPOSE, ACCEPT)
    assert (game.honor, game[s.FATE_DISCARDS]) == ((5, 5), {RED: ("Toast",), BLUE: ("Retort",)})
    assert game[s.BOWED][game[s.STRONGHOLD][RED]]


def test_l5_57_after_an_interrupt_the_proposal_can_be_changed():
    game = interrupted().play(PROPOSE, ACCEPT)
    assert (game.waiting, game.kind()) == ([RED], PICKING)
    game = interrupted().play(PROPOSE, OBJECT)
    assert (game.waiting, game.kind()) == ([BLUE], AGREEING)


def test_l5_58_proposing_harm_breaks_a_promise_of_peace():
    game = table("Rumor").begin()
    deal = game.act(RED, deals.Propose("to blue: red keeps peace with blue")).number
    game.act(BLUE, deals.Accept(deal))
    game.play(m.PlayByHand("Rumor"), *honor("lose_honor", 1, BLUE))
    assert not game.judgements(deal)
    assert game.play(PROPOSE).judgements(deal)[1].verdict == "broken"
