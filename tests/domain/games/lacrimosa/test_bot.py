from kifu_domain.bots import RandomBot
from kifu_domain.games.lacrimosa import RULES, state
from kifu_domain.games.lacrimosa.moves import BuyCard, BuyNothing, MovePawn
from kifu_domain.kit import RESULT, ROUND
from kifu_replays.codec import Codec
from kifu_sim.playout import Playout
from tests.domain.games.lacrimosa.scenarios import PACK, LacrimosaScenario


def choice(game):
    return RULES.smart_bot(1).choose(game.prompt())


def test_it_beats_the_random_bot():
    wins = 0
    for seed in range(20):
        bots = [RandomBot(seed)]
        bots.insert(seed % 2, RULES.smart_bot(seed))
        playout = Playout(RULES, PACK, bots, seed)
        list(playout.steps())
        wins += playout.table.value(RESULT).winners == (seed % 2,)
    assert wins >= 16


def test_it_plans_coins_before_the_card_that_needs_them():
    hand = ["Subscription Concert", "Talent", "Inspiration", "Music Lessons", "Talent"]
    cards = choice(LacrimosaScenario().stage(hand=hand)).cards
    assert cards.index("Music Lessons") < cards.index("Subscription Concert")


def test_it_finishes_the_track():
    assert choice(LacrimosaScenario().stage(pawns=[12]).execute("Move 1")) == MovePawn(12, 13)


def test_it_buys_a_last_composer_only_if_that_suits_its_patron():
    def last_purchase(held):
        game = LacrimosaScenario().stage(coins=3, held=held).plan().next_turn().next_turn()
        game.t.put(ROUND, state.ROUNDS)
        return choice(game.offer("Town Organist"))

    assert last_purchase(["The Widow"]) == BuyCard("Town Organist")
    assert last_purchase(["The Widow", "Bach"]) == BuyNothing()


def test_a_whole_game_is_told_and_sent_in_its_own_messages():
    codec = Codec.of(RULES)
    codec.check()
    playout = Playout(RULES, PACK, [RULES.smart_bot(seat) for seat in range(4)], 2)
    for step in playout.steps():
        facts = [fact for fact, _ in step.told]
        assert all(fact.story(playout.table).endswith(".") for fact in facts)
        for datum in (step.action, RULES.view(playout.table.seen_by(0)), *facts):
            assert codec.unpack(codec.pack(datum)) == datum
    assert codec.pack(BuyNothing()).type_url.endswith("/kifu.v1.Lacrimosa.BuyNothing")
