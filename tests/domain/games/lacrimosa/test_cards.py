"""Every card of the bundled pack, played from one position with the last answer to each prompt."""

import pytest

from kifu_domain.games.lacrimosa import RULES, state
from kifu_domain.games.lacrimosa.moves import BuyCard, MovePawn
from tests.domain.games.lacrimosa.scenarios import PACK, LacrimosaScenario

HELD = ["Bach", "Haydn", "Requiem", "The Countess"]
WIDOW = ["The Widow"]
NEW_PATRONS = ("The Widow",) * 3

# What each card changes.
ACTIONS = {
    "Move 1": {"pawns": [5], "coins": 1},
    "Move 2": {"pawns": [6], "gained": WIDOW},
    "Move 3": {"pawns": [8], "coins": 2},
    "Mail Coach": {"pawns": [8], "coins": 1},
    "Night Coach": {"pawns": [12]},
    "Crossroads": {"pawns": [8], "coins": 2},
    "Family Tour": {"pawns": [8], "gained": WIDOW},
    "Wayside Concert": {"pawns": [6], "gained": WIDOW},
    "Talent": {"pawns": [1], "coins": 3},
    "Music Lessons": {"coins": 5},
    "Subscription Concert": {"coins": 6},
    "Benefit Night": {"coins": 3},
    "Chamber Evening": {"coins": 5},
    "Publisher's Fee": {"coins": 4},
    "Name-Day Gifts": {"coins": 3},
    "Travel Diary": {"coins": 4},
    "Commission": {"coins": -2, "gained": WIDOW},
    "Letter of Introduction": {"coins": -1, "gained": ["Town Organist"]},
    "Sleepless Night": {"coins": -1, "gained": ["Double Concerto"]},
    "Audience at Court": {"coins": -1, "gained": WIDOW},
    "Audition": {"coins": -3, "gained": WIDOW},
    "Haggling": {"coins": -1, "gained": ["The Empress"], "patrons": NEW_PATRONS},
    "Change of Fashion": {"coins": 4, "patrons": NEW_PATRONS},
    "Pawnshop": {"coins": 12, "lost": ["Requiem"]},
    "Intrigue": {"coins": 3, "rival": -2},
    "Fresh Quills": {"coins": 4, "hand": ()},
    "Inspiration": {"hand": ("Move 1", "Move 3", "Move 2")},
    "Old Sketchbook": {"coins": 3, "hand": ("Move 1", "Move 3", "Move 2")},
    "Encore": {"coins": 5},
    "Parody": {"coins": 6},
    "Court Post": {"coins": 1, "learned": [("income", 2, "")]},
    "Good Name": {"coins": 2, "learned": [("discount", 1, "")]},
    "Own Copyist": {"coins": 1, "learned": [("thrift", 2, "")]},
    "Engraver's Contract": {"learned": [("royalty", 2, "work")]},
    "Friends Abroad": {"coins": 1, "learned": [("lodging", 1, "")]},
    "Salon Gossip": {"coins": 2, "learned": [("brokerage", 1, "composer")]},
}
# What each card scores its buyer, who has spent 20 before, and what its ability changes.
SCORE_CARDS = {
    "Mozart": (5, {"pawns": [6], "gained": WIDOW}),
    "Haydn": (4, {}),
    "Salieri": (5, {"rival": -2}),
    "Gluck": (4, {}),
    "Martines": (4, {"coins": 3}),
    "Bach": (6, {}),
    "Handel": (8, {}),
    "Telemann": (3, {"learned": [("royalty", 1, "")]}),
    "Buxtehude": (4, {"hand": ("Move 1", "Move 3", "Move 2")}),
    "Vivaldi": (5, {"pawns": [1], "coins": 3}),
    "Scarlatti": (10, {}),
    "Boccherini": (5, {"coins": -4, "gained": ["The Empress"], "patrons": NEW_PATRONS}),
    "Town Organist": (4, {}),
    "Requiem": (3, {}),
    "Coronation Mass": (5, {}),
    "Evening Vespers": (5, {"hand": ()}),
    "Passion Oratorio": (7, {}),
    "Grand Opera": (8, {}),
    "Comic Opera": (4, {}),
    "Singspiel": (6, {}),
    "Masked Ballet": (4, {"hand": ("Move 1", "Move 3", "Move 2")}),
    "String Quartet": (4, {}),
    "Garden Serenade": (4, {"pawns": [8], "coins": 2}),
    "Keyboard Sonata": (3, {"coins": 2}),
    "Wind Octet": (3, {}),
    "Farewell Symphony": (5, {}),
    "Double Concerto": (11, {}),
    "The Hermit Count": (2, {}),
    "The Grey Messenger": (0, {"gained": ["Double Concerto"]}),
    "The Widow": (3, {}),
    "The Postmaster": (2, {"pawns": [8], "coins": 2}),
    "The Archbishop": (9, {}),
    "The Banker": (6, {"learned": [("income", 1, "")]}),
    "The Bookseller": (8, {}),
    "The Countess": (3, {}),
    "The Lodge Master": (2, {"learned": [("discount", 2, "composer")]}),
    "The Ambassador": (2, {"coins": 2}),
    "The Elector": (3, {}),
    "The Empress": (4, {}),
}


def midgame():
    game = LacrimosaScenario().offer("The Empress")
    game.stage(coins=20, spent=20, pawns=[4], opened=(1, 2, 4), held=HELD)
    game.stage(discards=["Move 2"], executed=["Music Lessons"])
    return game.stage(1, coins=20, executed=["Subscription Concert"])


def answer_until(game, done):
    while not done():
        selection = game.prompt().selection
        game.play(selection.move(selection.items) if selection else game.moves()[-1])


def changes(game, held=HELD, coins=20):
    t = game.t
    now = {
        "coins": (game.coins() - coins, 0),
        "rival": (game.coins(1) - 20, 0),
        "pawns": (game.pawns(), [4]),
        "gained": (game.held()[len(held) :], []),
        "lost": ([card for card in held if card not in game.held()], []),
        "hand": (t[state.HAND][0], ("Move 1", "Move 3")),
        "patrons": (t[state.MARKET]["patron"], ("The Empress",)),
        "learned": ([(a.perk, a.coins, a.pile) for a in t[state.ABILITIES][0]], []),
    }
    return {what: value for what, (value, before) in now.items() if value != before}


@pytest.mark.parametrize("card", PACK.actions, ids=lambda card: card.name)
def test_action_card(card):
    game = midgame().execute(card.name)
    answer_until(game, lambda: game.at_market)
    assert changes(game) == ACTIONS[card.name]


@pytest.mark.parametrize("card", PACK.score_cards, ids=lambda card: card.name)
def test_score_card(card):
    worth, expected = SCORE_CARDS[card.name]
    game = midgame().stage(discards=[]).execute("Inspiration").stage(discards=["Move 2"])
    game.offer(card.name).play(BuyCard(card.name))
    answer_until(game, lambda: game.asked == 1)
    if card.pile == "patron":
        expected = {"patrons": NEW_PATRONS, **expected}
    assert changes(game, [*HELD, card.name], 20 - card.price) == expected
    assert RULES.view(game.t).players[0].score_cards[len(HELD)].worth == worth


@pytest.mark.parametrize(
    ("card", "others", "worth"),
    [
        ("Haydn", ["String Quartet", "Wind Octet", "Requiem"], 8),
        ("Gluck", ["Singspiel", "Comic Opera", "Grand Opera", "Requiem"], 10),
        ("Comic Opera", ["Vivaldi", "Scarlatti", "Bach"], 10),
        ("String Quartet", ["Requiem", "Singspiel", "Wind Octet"], 11),
        ("Wind Octet", ["Requiem", "Singspiel"], 8),
    ],
)
def test_a_card_whose_set_is_complete(card, others, worth):
    game = LacrimosaScenario().stage(held=[card, *others])
    assert RULES.view(game.t).players[0].score_cards[0].worth == worth


def test_mozart_is_a_composer_of_five_points_who_moves_a_pawn_at_once():
    game = LacrimosaScenario().stage(coins=8).offer("Mozart").plan().play(BuyCard("Mozart"))
    assert game.t.content.score_cards["Mozart"].pile == "composer"
    assert game.score() == 5
    assert game.play(MovePawn(0, 2)).pawns() == [2]


def test_move_2_moves_a_pawn_two_spaces_for_nothing():
    game = LacrimosaScenario().execute("Move 2")
    assert game.moves() == [MovePawn(0, 2)]
    assert (game.play(MovePawn(0, 2)).pawns(), game.t[state.SPENT][0]) == ([2], 0)


def test_the_printed_text_is_made_from_the_data():
    texts = RULES.glossary(RULES.prepared(PACK))
    assert texts["Requiem"] == (
        "Work (sacred), price 8. 3 points. 8 points for every 3 different composers."
    )
    assert texts["Family Tour"] == (
        "Action. Pay 2 coins: move a pawn 2 spaces, then move a pawn 1 space."
    )
    assert len(set(texts.values())) == len(ACTIONS) + len(SCORE_CARDS)
