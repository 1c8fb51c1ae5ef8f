"""Each check of secrecy fails on a Bluff that leaks in its way, and passes on a fair showing."""

import pytest

from kifu_domain.deals import DEALS, Said, Say
from kifu_domain.deals.offers import actions
from kifu_domain.kit import Refusal
from kifu_domain.kit.secrecy import split
from kifu_replays.audit import audit
from kifu_replays.codec.wire import nested
from kifu_replays.conformance import Failure, cards, choices, talk
from kifu_replays.record import chain

ANSWER = "        t.move(move.card, HAND, seat, LAID, seat)\n"
DEAL = "            t.fill(HAND, seat, t.draw(DECK, None, ROUNDS))\n"
OPEN = '        deals.open_scope(t, "round")\n'
SCORE = "        t.add(POINTS, winner, t.value(ROUND))\n"
STATE = "    state = STATE\n"
EXTRAS = (
    "class RoundWon(",
    """
NOTE = STATE.var("note", 0, kit.REFEREE)
HINT = STATE.var("hint", 0, kit.PUBLIC)

class Hint(kit.Fact, frozen=True):
    card: int

class Peeked(kit.Fact, frozen=True):
    discloses = "BL-4"
    card: int

class Charm(kit.Bring, frozen=True):
    number: int

class RoundWon(""",
)
BRINGS = f"{STATE}    sample_bring = lambda self, content, random: Charm(random.randrange(999))\n"
PRIVATE = ("Secrecy.SEALED", "Secrecy.PRIVATE")
CARDS, MOVES = cards.hidden_cards_stay_hidden, choices.secret_moves_stay_secret

LEAKY = {
    "lays hands face up": (
        CARDS,
        "has a pool, and is public",
        ('"hand", kit.OWNER', '"hand", kit.PUBLIC'),
    ),
    "tells everyone a card as it is dealt": (
        CARDS,
        "It gets Hint",
        (DEAL, f"{DEAL}            t.tell(Hint(t[HAND][seat][0]))\n"),
    ),
    "tells the wrong seat a card": (
        CARDS,
        "leak to seat 1.*Hint",
        (SCORE, f"{SCORE}        t.tell(Hint(sum(t[HAND][0])), (1,))\n"),
    ),
    "counts a hidden card in public": (
        CARDS,
        "'hint'",
        (SCORE, f"{SCORE}        t.put(HINT, t[DECK][None][-1] % 2)\n"),
    ),
    "notes a hidden card, and tells it a round later": (
        CARDS,
        "It gets Hint",
        (SCORE, f"{SCORE}        t.tell(Hint(t.value(NOTE)))\n"),
        (OPEN, f"{OPEN}        t.put(NOTE, 100 + t[DECK][None][0])\n"),
    ),
    "asks again only a seat that holds a high card": (
        CARDS,
        r"\$waiting",
        (
            ANSWER,
            "        if max(t[HAND][seat]) > 12 and not t[HINT][seat]:\n"
            "            t.ask(seat, self)\n            return t.set(HINT, seat, 1)\n"
            f"        t.set(HINT, seat, 1)\n{ANSWER}",
        ),
        ('"hint", 0, kit.PUBLIC', '"hint", 0, kit.REFEREE'),
    ),
    "reaches behind the mask for its view": (
        CARDS,
        "on the table. It gets BluffView",
        ("t[HAND][t.viewer]", "getattr(t[HAND], '_cells', t[HAND])[0]"),
    ),
    "reaches behind the mask for its prompt": (
        CARDS,
        "on the table. It gets Beat",
        (ANSWER, f"{ANSWER}    text = lambda self, t, seat: f'Beat {{t[DECK]._cells[None]}}.'\n"),
    ),
    "says in a refusal where a card is": (
        CARDS,
        "It gets the refusal",
        (
            ANSWER,
            f"{ANSWER}    why_not = lambda self, t, seat, move:"
            " kit.Refusal(f'The top card is {t[DECK]._cells[None][-1]}.', 'BL-2')\n",
        ),
    ),
    "lays a sealed bid face up": (MOVES, "'laid'", ('"laid", kit.OWNER', '"laid", kit.PUBLIC')),
    "says whether a sealed bid is high": (
        MOVES,
        "It gets Hint",
        (ANSWER, f"{ANSWER}        t.tell(Hint(int(move.card > 7)))\n"),
    ),
    "shows sealed bids without saying so": (
        MOVES,
        "in place of Bid",
        ("        deals.reveal(t, t.seats)\n", ""),
    ),
    "names a card that was played in private": (
        MOVES,
        "It gets Hint",
        PRIVATE,
        (ANSWER, f"{ANSWER}        t.tell(Hint(move.card))\n"),
    ),
    "lets a verdict show the cards that would have kept a promise": (
        CARDS,
        "It gets WaysToKeep",
        ("    def moves(", "    open_moves = True\n\n    def moves("),
        ("ROUNDS))", "ROUNDS + 2))"),
        ("range(1, 16)", "range(-10, 26)"),
    ),
    "counts the private deals in public": (
        talk.private_deals_stay_private,
        "'hint'",
        (ANSWER, f"{ANSWER}        t.put(HINT, len(t[deals.DEALS]))\n"),
    ),
    "announces what a seat brought": (
        choices.what_is_brought_stays_secret,
        "brings something else",
        (
            STATE,
            f"{BRINGS}    check_bring = lambda self, t, seat, bring: t.tell(Hint(bring.number))\n",
        ),
    ),
}
FAIR = {
    "looks at the deck under a clause": (
        CARDS,
        (SCORE, f"{SCORE}        t.tell(Peeked(t[DECK][None][-1]), (winner,))\n"),
    ),
    "tells each seat its own cards": (
        CARDS,
        (DEAL, f"{DEAL}            t.tell(Hint(t[HAND][seat][0]), (seat,))\n"),
    ),
    "turns a card of the deck face up": (
        CARDS,
        (SCORE, f"{SCORE}        t.place(SHOWN, winner, *t.draw(DECK, None))\n"),
    ),
    "shuffles the deck each round": (
        CARDS,
        (OPEN, f"{OPEN}        t.fill(DECK, None, t.shuffled(t[DECK][None]))\n"),
    ),
    "turns a card up as it sets the game up": (
        CARDS,
        (
            "        t.then(NewRound())\n",
            "        t.put(HINT, *t.draw(DECK, None))\n        t.then(NewRound())\n",
        ),
    ),
    "plays in private": (MOVES, PRIVATE),
    "brings a secret": (choices.what_is_brought_stays_secret, (STATE, BRINGS)),
}


@pytest.mark.parametrize("leak", LEAKY)
def test_the_suite_catches_a_game_that(leak, variant):
    check, message, *replacements = LEAKY[leak]
    with pytest.raises(Failure, match=message):
        check(variant(EXTRAS, *replacements), rounds=3)


@pytest.mark.parametrize("showing", FAIR)
def test_the_suite_passes_a_game_that(showing, variant):
    check, *replacements = FAIR[showing]
    assert check(variant(EXTRAS, *replacements)) > 5


def test_parts_that_have_no_random_salt_are_caught(monkeypatch):
    monkeypatch.setattr(chain.os, "urandom", lambda size: bytes(range(size)))
    with pytest.raises(Failure, match="can be guessed from its digest"):
        choices.hidden_parts_tell_nothing("bluff")


def test_leaving_out_empty_parts_is_caught(monkeypatch):
    def sparse(step, seats):
        public, *hidden = split(step, seats)
        return [public, *(part for part in hidden if part.action or part.changes or part.facts)]

    monkeypatch.setattr(chain, "split", sparse)
    with pytest.raises(Failure, match="number of parts"):
        choices.hidden_parts_tell_nothing("bluff")


def test_a_redaction_that_keeps_the_size_of_a_part_is_caught(variant, monkeypatch):
    game = variant(EXTRAS, (ANSWER, f"{ANSWER}        t.put(NOTE, 'x' * move.card)\n"))
    assert choices.secret_moves_stay_secret(game)
    encode = chain.Link.encode

    def sized(link, viewer):
        return encode(link, viewer) + nested(15, bytes(len(link.bodies[-1])))

    monkeypatch.setattr(chain.Link, "encode", sized)
    with pytest.raises(Failure, match=r"in the record. It gets \d+ bytes"):
        choices.secret_moves_stay_secret(game)


def test_a_private_message_that_everyone_hears_is_caught(variant, monkeypatch):
    monkeypatch.setattr(Say, "perform", lambda self, t, seat: t.tell(Said(seat, (), self.text)))
    with pytest.raises(Failure, match=r"leak to a spectator.*Said"):
        talk.private_deals_stay_private(variant(), rounds=3)


def test_a_refusal_that_admits_to_a_private_offer_is_caught(variant, monkeypatch):
    open_offer = actions.open_offer

    def frank(t, seat, number):
        if t[DEALS][number] is None and number in getattr(t[DEALS], "_cells", ()):
            raise Refusal("That offer is not for you.")
        return open_offer(t, seat, number)

    monkeypatch.setattr(actions, "open_offer", frank)
    with pytest.raises(Failure, match=r"in the answer to Accept.*not for you"):
        talk.private_deals_stay_private(variant(), rounds=3)


def test_an_audit_that_looks_past_its_viewer_is_caught(variant, monkeypatch):
    monkeypatch.setattr(talk, "audit", lambda record, viewer: audit(record))
    with pytest.raises(Failure, match=r"viewer -?\d is told"):
        talk.redacted_records_tell_no_more(variant(), rounds=3)
