from kifu_domain.games.lacrimosa import RULES, facts, state
from kifu_domain.games.lacrimosa.content.effects import GainPer, Shed
from kifu_domain.games.lacrimosa.moves import (
    BuyCard,
    BuyNothing,
    ChooseEffect,
    DiscardScoreCard,
    KeepCard,
    MovePawn,
    PayCost,
    RecallCard,
    RefreshRow,
    RepeatCard,
    SellCard,
    ShedCards,
    TakeFromPile,
)
from kifu_domain.games.lacrimosa.play.effects import possible
from kifu_domain.kit import SPECTATOR, Fact
from tests.domain.games.lacrimosa.scenarios import IDLE, LacrimosaScenario

TEN = ["Bach", "Haydn", "Gluck", "Handel", "Requiem", "Singspiel", "Wind Octet", "The Widow"]
TEN += ["The Elector", "The Empress"]


def test_la_17_a_taken_card_is_the_top_of_a_chosen_pile_and_acts_at_once():
    game = LacrimosaScenario().stage(coins=2)
    game.t.fill(state.STACKS["composer"], None, ["Bach", "Mozart"])
    game.t.fill(state.STACKS["work"], None, [])
    market = dict(game.t[state.MARKET])
    game.execute("Commission").play(PayCost("Commission"))
    game.refuses(TakeFromPile("work"), "LA-17", "pile is empty")
    game.play(TakeFromPile("composer"), MovePawn(0, 2))
    assert (game.held(), game.pawns(), game.t[state.MARKET]) == (["Mozart"], [2], market)


def test_la_17_a_card_that_names_a_pile_takes_from_that_one():
    game = (
        LacrimosaScenario()
        .stage(coins=1)
        .execute("Sleepless Night")
        .play(PayCost("Sleepless Night"))
    )
    game.refuses(TakeFromPile("patron"), "LA-17", "takes a work")


def test_la_17_turned_up_cards_are_public_and_the_rest_go_under_the_pile():
    game = LacrimosaScenario().stage(coins=3)
    game.t.fill(state.STACKS["composer"], None, ["Handel", "Bach", "Haydn", "Gluck"])
    game.execute("Audition").play(PayCost("Audition"), TakeFromPile("composer"))
    seen = RULES.view(game.t.seen_by(SPECTATOR)).auditioning
    assert [card.name for card in seen] == ["Gluck", "Haydn", "Bach"]
    game.refuses(KeepCard("Handel"), "LA-17")
    assert game.play(KeepCard("Haydn")).held() == ["Haydn"]
    assert game.t.value(state.STACKS["composer"]) == ("Gluck", "Bach", "Handel")


def test_la_18_a_tenth_card_is_kept_and_an_eleventh_forces_a_discard():
    game = LacrimosaScenario().stage(coins=20, held=TEN[:9]).offer("The Empress").plan()
    game.play(BuyCard("The Empress"), BuyNothing()).offer("The Countess").play(
        BuyCard("The Countess")
    )
    game.refuses(DiscardScoreCard("Mozart"), "LA-18", "no score card")
    game.play(DiscardScoreCard("Bach"))
    assert (game.held(), game.t.value(state.RETIRED)) == ([*TEN[1:], "The Countess"], ("Bach",))


def test_la_18_the_new_card_can_go_and_its_ability_still_happens():
    game = LacrimosaScenario().stage(coins=8, held=TEN).offer("Mozart").plan()
    game.play(BuyCard("Mozart"), DiscardScoreCard("Mozart"), MovePawn(0, 2))
    assert (game.held(), game.pawns()) == (TEN, [2])


def test_la_19_a_permanent_ability_outlasts_its_discarded_card():
    game = LacrimosaScenario().execute("Court Post").finish_round()
    assert ("Court Post" in game.t[state.DISCARDS][0], game.coins()) == (True, 3)
    assert game.plan().finish_round().plan().finish_round().coins() == 7


def test_la_19_a_one_time_ability_acts_once():
    game = (
        LacrimosaScenario()
        .stage(1, coins=9)
        .execute("Intrigue")
        .finish_round()
        .plan()
        .finish_round()
    )
    assert (game.coins(1), game.t[state.ABILITIES][0]) == (7, ())


def test_la_19_the_same_ability_is_had_once_and_different_ones_add_up():
    game = (
        LacrimosaScenario().stage(coins=3).offer("The Banker").execute("Court Post", "Court Post")
    )
    game.next_turn().play(BuyCard("The Banker"))
    assert [ability.coins for ability in game.t[state.ABILITIES][0]] == [2, 1]
    assert game.finish_round().coins() == 3


def test_a_discount_lowers_prices_of_its_pile_and_what_counts_as_spent():
    game = (
        LacrimosaScenario().stage(coins=10).offer("The Lodge Master").offer("Bach").offer("Requiem")
    )
    game.execute("Good Name").play(BuyCard("The Lodge Master"), BuyNothing())
    assert game.coins() == 7
    game.stage(coins=3).refuses(BuyCard("Requiem"), "LA-8", "costs you 7 coins")
    assert (game.play(BuyCard("Bach")).coins(), game.t[state.SPENT][0]) == (0, 8)


def test_thrift_lowers_costs_to_nothing_at_the_least():
    game = (
        LacrimosaScenario()
        .execute("Own Copyist", "Mail Coach", "Audition")
        .next_turn()
        .play(MovePawn(0, 4))
    )
    assert game.coins() == 4
    assert game.next_turn().play(PayCost("Audition")).coins() == 3


def test_a_royalty_is_paid_for_cards_of_its_pile():
    game = (
        LacrimosaScenario()
        .stage(coins=20)
        .offer("Bach")
        .offer("Requiem")
        .execute("Engraver's Contract")
    )
    assert game.play(BuyCard("Bach")).coins() == 14
    assert game.play(BuyNothing(), BuyCard("Requiem")).coins() == 8


def test_lodging_is_paid_for_each_stop():
    game = LacrimosaScenario().execute("Friends Abroad", "Move 3").next_turn().play(MovePawn(0, 3))
    assert game.coins() == 1 + 2 + 1


def test_brokerage_is_paid_for_a_rivals_purchase_from_its_pile():
    game = LacrimosaScenario().stage(coins=4).stage(1, coins=20).offer("Bach").offer("Requiem")
    assert game.execute("Salon Gossip").play(BuyCard("Bach")).coins() == 0
    assert game.play(BuyCard("Requiem")).coins() == 0
    assert game.play(BuyNothing(), BuyCard("Town Organist")).coins() == 1


def test_la_20_inspiration_takes_back_an_own_discard_that_is_no_inspiration():
    game = LacrimosaScenario().stage(discards=["Inspiration", "Old Sketchbook", "Move 2"])
    game.stage(1, discards=["Parody"]).execute("Music Lessons", "Inspiration").next_turn()
    assert RULES.view(game.t.seen_by(SPECTATOR)).players[1].discards == ("Parody",)
    assert game.moves() == [RecallCard("Move 2")]
    game.refuses(RecallCard("Inspiration"), "LA-20", "cannot be taken back")
    game.refuses(RecallCard("Parody"), "LA-20", "not among your discards")
    game.refuses(RecallCard("Music Lessons"), "LA-20", "not among your discards")
    game.play(RecallCard("Move 2"))
    assert game.t[state.HAND][0] == ("Move 1", "Move 3", "Move 2")
    assert game.t[state.DISCARDS][0] == ("Inspiration", "Old Sketchbook")


def test_la_20_a_card_that_was_shuffled_away_is_gone():
    game = LacrimosaScenario()
    game.t.fill(state.DECK, None, [])
    game.execute("Music Lessons").finish_round().execute("Inspiration")
    assert facts.CardLapsed(0, "Inspiration") in game.facts(Fact)


def test_a_choice_offers_only_what_can_be_done():
    game = LacrimosaScenario(track="shared").stage(1, pawns=[3]).execute("Crossroads")
    assert [move.effect for move in game.moves()] == [
        "move a pawn 1 space",
        "move a pawn 2 spaces",
    ]
    game.refuses(ChooseEffect("move a pawn 3 spaces"), "LA-7")


def test_a_repeat_takes_an_affordable_card_that_is_no_repeat_itself():
    shown = ["Encore", "Audition", "Subscription Concert"]
    game = LacrimosaScenario().stage(coins=2, executed=["Move 1"]).stage(1, executed=shown)
    assert game.execute("Parody").moves() == [RepeatCard("Subscription Concert")]


def test_a_refreshed_row_goes_under_its_pile():
    game = LacrimosaScenario().offer("Bach")
    game.t.fill(state.STACKS["work"], None, [])
    game.execute("Change of Fashion").refuses(RefreshRow("work"), "LA-19", "no cards")
    game.play(RefreshRow("composer"))
    assert game.t[state.MARKET]["composer"] == ("Town Organist",) * 3
    assert game.t.value(state.STACKS["composer"])[0] == "Bach"


def test_only_cards_that_one_has_are_shed_or_sold():
    game = LacrimosaScenario().stage(held=["Bach"]).execute("Fresh Quills", "Pawnshop")
    game.refuses(ShedCards((IDLE,)), "LA-19", "holds no")
    assert game.play(ShedCards(("Move 3",))).t[state.DISCARDS][0] == ("Move 3",)
    game.next_turn().refuses(SellCard("Haydn"), "LA-19", "no score card")


def test_la_7_a_repeat_does_not_offer_a_card_that_could_do_nothing():
    game = LacrimosaScenario().stage(coins=2).stage(1, executed=[IDLE, "Music Lessons"])
    assert game.execute("Parody").moves() == [RepeatCard("Music Lessons")]


def test_la_7_nothing_to_count_or_to_shed_is_nothing_to_do():
    game, by_work = LacrimosaScenario().stage(hand=[]), GainPer("work")
    assert not possible(by_work, game.t, 0) and not possible(Shed(), game.t, 0)
    game.stage(hand=[IDLE], held=["Requiem"])
    assert possible(by_work, game.t, 0) and possible(Shed(), game.t, 0)
