import pytest

from kifu_domain.games.l5r import RULES, facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import schema as rows
from kifu_domain.games.l5r.play import stats, turn
from kifu_domain.games.l5r.play.orders import StandingOrders
from kifu_domain.kit import Refusal
from tests.domain.games.l5r.scenarios import ANYONE, BLUE, GREEN, PACK, RED, FirstTurn, with_rows

APOLOGY = "A Graceful Apology"


def cards_offered(game):
    return {move.card for move in game.moves() if isinstance(move, m.Play)}


def passers(game, kind):
    """Who is asked, in order, if everyone passes."""
    seats = []
    while game.kind() == kind:
        seats.append(game.asked)
        game.play(m.PASS)
    return seats


def test_l5_28_each_kind_of_action_has_its_time():
    game = FirstTurn(seats=3)
    for seat in game.t.seats:
        game.hold(seat, "Three", "Shout", "Cheer", APOLOGY)
    soldier = game.put(RED, "Soldier")
    assert cards_offered(game.begin()) == {"Three", "Shout"}
    assert (
        game.refused(m.Play("Cheer", target=soldier)).clause
        == game.refused(m.Play(APOLOGY)).clause
        == "L5-28"
    )
    game.attack([soldier])
    assert (game.asked, cards_offered(game)) == (BLUE, {"Shout"})
    assert game.refused(m.Play("Cheer", target=soldier)).clause == "L5-28"
    game.play(m.PASS, m.PASS)
    assert (game.asked, cards_offered(game)) == (RED, {"Shout", "Cheer"})


def test_l5_28_a_units_battle_action_is_for_its_own_battle_unless_from_afar():
    game = FirstTurn()
    soldier = game.put(RED, "Soldier")
    near, afar = game.put(RED, "Shishido Tactician"), game.put(RED, "Hinoko Akari")
    assert game.attack([soldier]).moves() == [m.PASS, m.Use(afar, target=soldier)]
    assert game.refused(m.Use(near, target=soldier)).clause == "L5-28"


def test_l5_29_an_action_makes_everyone_pass_again():
    game = FirstTurn(seats=3)
    for seat in game.t.seats:
        game.hold(seat, "Shout", "Blank")
    game.begin().play(m.PASS, m.Play("Shout"))
    assert passers(game, "take an action or pass") == [GREEN, RED, BLUE]
    game.attack([game.put(RED, "Soldier")], defender=GREEN)
    assert passers(game, "act in the battle or pass") == [GREEN, RED, BLUE]


def insulted(*hand, orders=()):
    game = FirstTurn()
    game.hold(RED, "Insult", "Blank"), game.hold(BLUE, *hand)
    game.begin().act(BLUE, StandingOrders(orders))
    game.play(m.Play("Insult", family=BLUE))
    return game


def test_l5_30_being_asked_gives_no_hand_away():
    armed, unarmed = insulted(APOLOGY), insulted("Three")
    assert (armed.asked, armed.kind()) == (unarmed.asked, unarmed.kind()) == (BLUE, "react or pass")
    assert armed.view(RED) == unarmed.view(RED)
    assert (armed.moves(), unarmed.moves()) == ([m.PASS, m.Play(APOLOGY)], [m.PASS])
    armed.play(m.Play(APOLOGY)), unarmed.play(m.PASS)
    assert (armed.honor[BLUE], unarmed.honor[BLUE]) == (5, 0)


def test_l5_30_a_seat_that_plainly_cannot_react_is_not_asked():
    assert insulted().honor[BLUE] == 0


def test_l5_30_a_window_goes_in_turn_order():
    game = FirstTurn(seats=3)
    game.t.put(s.ACTIVE, BLUE)
    for seat in game.t.seats:
        game.hold(seat, "Blank")
    game.begin("attack").play(m.Attack(RED))
    assert passers(game, "react or pass") == [GREEN, RED]


def test_l5_30_standing_orders_pass_whatever_the_hand_and_are_private():
    orders = ("honor_loss", "other_phase")
    armed, unarmed = insulted(APOLOGY, orders=orders), insulted("Three", orders=orders)
    assert (armed.honor[BLUE], armed.asked) == (0, RED)
    assert armed.view(RED) == unarmed.view(RED)
    step = armed.steps[1]
    assert step.audience == (BLUE,) and [to for _, to in step.told] == [(BLUE,)]
    assert [armed.view(seat).families[BLUE].standing_orders for seat in (RED, BLUE)] == [(), orders]


def test_l5_30_standing_orders_never_pass_your_own_phase_or_battle():
    game = FirstTurn(seats=3)
    for seat in game.t.seats:
        game.hold(seat, "Shout")
        game.begin().act(seat, next(iter(RULES.standing_orders(game.t, seat).values())))
    assert passers(game.begin(), "take an action or pass") == [RED]
    game.attack([game.put(RED, "Soldier")], [game.put(BLUE, "Soldier")])
    assert passers(game, "act in the battle or pass") == [BLUE, RED]


def test_l5_30_a_menu_turns_each_order_on_and_off():
    game = FirstTurn().begin()
    game.act(BLUE, RULES.standing_orders(game.t, BLUE)["Always pass on a strike"])
    assert game[s.ORDERS][BLUE] == ("strike",)
    game.act(BLUE, RULES.standing_orders(game.t, BLUE)["Ask me again on a strike"])
    assert game[s.ORDERS][BLUE] == ()


def test_l5_30_an_order_cannot_name_a_card():
    with pytest.raises(Refusal, match="L5-30"):
        FirstTurn().begin().act(BLUE, StandingOrders((APOLOGY,)))


def test_l5_30_a_reaction_can_stop_a_spell():
    game = FirstTurn()
    charm, counter = game.put(RED, "Mage", "Charm") + 1, game.put(BLUE, "Archmage Hinoko Reika")
    game.begin().play(m.Use(charm), m.Use(counter))
    assert game.honor[RED] == 5 and game[s.DEEDS][RED, "spells_cast"] == 1


def test_l5_31_an_ability_needs_an_unbowed_card_and_works_once_a_turn():
    game = FirstTurn()
    garden, charm = game.put(RED, "Tea Garden", bowed=True), game.put(RED, "Mage", "Charm") + 1
    assert game.begin().refused(m.Use(garden)).clause == "L5-31"
    game.play(m.Use(charm))
    assert game.refused(m.Use(charm)).clause == "L5-31"
    game.next_turn(), game.next_turn()
    assert {m.Use(garden), m.Use(charm)} <= set(game.moves())


def test_l5_31_a_trigger_works_once_a_turn():
    game = FirstTurn()
    game.put(RED, "Keeper of the Ancestor Scrolls")
    game.attack([game.put(RED, "Soldier"), game.put(RED, "Hero")], [game.put(BLUE, "Champion")])
    assert (len(game.facts(facts.CardDestroyed)), game.honor[RED]) == (2, 6)


def test_l5_31_changes_and_borrowed_units_end_with_the_turn():
    game = FirstTurn()
    own, enemy = game.put(RED, "Champion"), game.put(BLUE, "Soldier", "Spears")
    game.put(RED, "Mine"), game.put(RED, "Farm")
    game.hold(RED, "Curse", "Years of Practice", "A Better Offer")
    game.begin().play(m.Play("Curse", target=own))
    for card, target in (("Years of Practice", own), ("A Better Offer", enemy)):
        game.play(m.Play(card, target=target))
        game.play_defaults("take an action or pass")
    assert (stats.chi(game.t, own), game[s.PEOPLE][RED]) == (3, (own, enemy))
    game.next_turn()
    assert (stats.chi(game.t, own), game[s.PEOPLE][RED]) == (5, (own,))
    assert game[s.CONTROLLER][enemy + 1] == BLUE


def test_an_aura_ends_with_its_card():
    game = FirstTurn()
    scout, serpent = game.put(RED, "Reedmarsh Scout"), game.put(RED, "The Unsleeping Serpent")
    game.hold(RED, "Slay")
    assert stats.chi(game.t, scout) == 2
    game.begin().play(m.Play("Slay", target=serpent))
    assert stats.chi(game.t, scout) == 1


@pytest.mark.parametrize(
    ("table", "row", "survivors"),
    [
        ("items", rows.ItemRow("Bane", 0, -3, 0, 1), ["Champion", "Soldier"]),
        (
            "followers",
            rows.FollowerRow("Bane", 0, 0, 1, abilities=(ab.Aura("chi", -3, "performer"),)),
            ["Champion", "Soldier"],
        ),
        (
            "holdings",
            rows.HoldingRow("Bane", 0, 1, abilities=(ab.Aura("chi", -3, ANYONE),)),
            ["Champion"],
        ),
    ],
)
def test_l5_48_any_card_in_play_can_take_the_last_chi(table, row, survivors):
    game = FirstTurn(pack=with_rows(PACK, **{table: [row]}))
    game.put(RED, "Champion"), game.put(RED, "Soldier")
    if table == "holdings":
        game.put(BLUE, "Bane")
    else:
        game.put(RED, "Soldier", "Bane")
    game.resume(turn.BeginTurn(RED)).pass_reactions()
    assert [game[s.TITLE][piece] for piece in game[s.PEOPLE][RED]] == survivors


def test_a_search_shows_the_deck_to_its_owner_alone_and_asks_even_if_it_has_nothing():
    game = FirstTurn("Temple of the Open Gate").begin()
    game.play(m.Use(game[s.STRONGHOLD][RED], 1))
    assert (game.kind(), game.moves()) == ("search the fate deck", [m.PASS])
    assert game.t.seen_by(BLUE)[s.SEARCHED][RED] == ()
    game.play(m.PASS)
    assert game.t.size(s.FATE_DECK, RED) == 9


def test_a_look_at_a_hand_is_told_to_the_spy_alone():
    game = FirstTurn()
    informer = game.put(RED, "Yamikage Informer")
    game.hold(BLUE, "Three")
    game.begin().play(m.Use(informer, family=BLUE))
    assert (facts.HandSeen(RED, BLUE, ("Three",)), (RED,)) in game.steps[-1].told


@pytest.mark.parametrize(
    ("card", "clause"),
    [("A Gift for the Throne", "L5-22"), ("Imperial Commendation", "L5-46"), ("Blank", None)],
)
def test_l5_28_an_action_needs_its_cost(card, clause):
    game = FirstTurn()
    game.hold(RED, card)
    assert (m.Play(card) in game.begin().moves()) == (clause is None)
    assert clause is None or game.refused(m.Play(card)).clause == clause


def test_l5_31_a_bowed_personality_cannot_be_bowed_as_a_cost():
    game = FirstTurn()
    mage = game.put(RED, "Mage", "Glimpse of Nothing", bowed=True)
    game.put(RED, "Imperial Herald", bowed=True), game.hold(RED, "Words of Praise")
    assert (game.begin().moves(), game.refused(m.Use(mage + 1)).clause) == ([m.PASS], "L5-31")


def test_l5_28_an_action_needs_its_condition():
    game = FirstTurn()
    game.hold(RED, "Headlong Rush", "Hold the Line", "Against All Odds")
    game.attack([game.put(RED, "Soldier")], [game.put(BLUE, "Soldier")])
    assert cards_offered(game) == {"Headlong Rush"}


def test_l5_28_a_target_must_fit_the_card_as_it_stands():
    game = FirstTurn()
    game.put(RED, "Mine"), game.hold(RED, "Knife in the Dark", "A Better Offer")
    plain, led = game.put(BLUE, "Soldier"), game.put(BLUE, "Soldier", "Spears")
    game.put(BLUE, "Soldier", "Sword", "Sword")
    aimed = [(move.card, move.target) for move in game.begin().moves()[1:]]
    assert aimed == [
        ("Knife in the Dark", plain),
        ("A Better Offer", plain),
        ("A Better Offer", led),
    ]


def test_l5_31_a_revived_card_waits_a_turn_for_its_abilities():
    game = FirstTurn()
    game.t.place(s.HONORED_DEAD, RED, "Reedmarsh Scout")
    game.offer(RED, "Night of Returning Souls"), game.hold(RED, "Second Wind", "Blank")
    scout = game.begin("events")[s.PEOPLE][RED][0]
    game.play(m.Play("Second Wind", target=scout))
    assert game.refused(m.Use(scout)).clause == "L5-31"


def triggered(game):
    return [fact.card for fact in game.facts(facts.AbilityTriggered)]


def test_l5_30_cards_answer_the_start_of_a_turn_and_their_own_purchase():
    game = FirstTurn()
    game.put(BLUE, "Smugglers' Cove"), game.put(BLUE, "Alms Walker"), game.put(RED, "Mine")
    game.put(RED, "Alms Walker"), game.offer(RED, "Alms Walker")
    game.begin("dynasty").play(m.Recruit(1, "Alms Walker"))
    game.next_turn()
    assert triggered(game) == ["Alms Walker", "Smugglers' Cove"]


@pytest.mark.parametrize("guarded", [False, True])
def test_l5_30_cards_answer_a_challenge_and_a_duel_won(guarded):
    game = FirstTurn()
    champion, guard = game.put(RED, "Champion"), game.put(BLUE, "Homura Bodyguard")
    game.put(RED, "Kirimori Sae"), game.hold(RED, "Dare")
    game.begin().play(m.Play("Dare", 0, champion, guard))
    game.play(*[m.Use(guard)] if guarded else [m.PASS, m.AcceptDuel()])
    assert (game.in_play(guard), triggered(game)) == ([guarded], ["Kirimori Sae"] * (not guarded))


def test_l5_30_a_card_answers_a_request_for_the_favor_and_orders_skip_the_contest():
    game = FirstTurn()
    game.set_honor(5, 6), game.hold(BLUE, "Closed Doors", "Three")
    envoy = game.put(RED, "Soldier")
    game.begin().act(BLUE, StandingOrders(("other_lobby",)))
    game.play(m.Lobby(envoy), m.Play("Closed Doors"), m.PASS)
    assert game.facts(facts.FavorDecided) == [facts.FavorDecided(RED, False, 0, 6)]
