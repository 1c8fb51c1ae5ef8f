"""Every ability of every bundled card does what it says, in a position made for it."""

import pytest

from kifu_domain.games.l5r import RULES, facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content.index import ATTACHMENT_KINDS
from kifu_domain.games.l5r.play import gold, pieces, stats
from kifu_domain.games.l5r.play.battle import FeelTerrain
from kifu_domain.games.l5r.play.priority import Priority
from kifu_domain.games.l5r.play.triggers import Announce
from kifu_domain.games.l5r.play.turn import BeginPhase
from kifu_domain.kit import replace
from tests.domain.games.l5r.scenarios import BLUE, DECKS, INDEX, PACK, RED, FirstTurn

EFFECT_KINDS = [k for k in RULES.datums if issubclass(k, fx.Effect) and not k.__subclasses__()]
CARDS = list(INDEX.cards.values())


def abilities(*kinds):
    return [
        pytest.param(card, place, id=f"{card.title} {place}")
        for card in CARDS
        for place, ability in enumerate(card.abilities)
        if isinstance(ability, kinds)
    ]


def position(card, when="always", *, in_battle=False):
    """Red has the card, and each seat has something for every pick and effect to reach."""
    game = FirstTurn(*[card.title] * (card.kind == "stronghold"))
    t, armies = game.t, {}
    for seat, person in ((RED, "Everyman"), (BLUE, "Weakling")):
        units = [
            game.put(seat, person, *carried, **state)
            for _ in ("in the battle", "at home")
            for carried, state in [
                ((), {}),
                ((), {"bowed": True}),
                ((), {"dishonored": True}),
                (("Spears", "Sword"), {}),
            ]
        ]
        armies[seat] = units[:4] + units[4:6] * (seat == BLUE)
        game.put(seat, "Mine"), game.hold(seat, "Blank")
    piece = game[s.STRONGHOLD][RED]
    if card.kind == "action":
        game.hold(RED, card.title)
    elif card.kind in ATTACHMENT_KINDS:
        piece = pieces.enter(t, RED, card.title, armies[RED][0])
    elif card.kind not in ("stronghold", "event"):
        piece = game.put(RED, card.title)
        armies[RED] = [piece] * (card.kind == "personality") + armies[RED]
    t.place(s.FATE_DECK, RED, "Sword", "Spears", "Charm", "Ring of the Silent Void")
    t.place(s.FATE_DISCARDS, RED, "Three"), t.place(s.HONORED_DEAD, RED, "Champion")
    game.offer(RED, card.title if card.kind == "event" else "Farm", face_down=True)
    game.offer(BLUE, "Farm")
    t.put(s.FAVOR, RED)
    game.set_honor(5, {"most_honored": 4, "least_honored": 6}.get(when, 5))
    if when == "dueling":
        t.put(s.DUEL, s.Duel("Dare", (RED, BLUE), (armies[RED][0], armies[BLUE][0])))
    if in_battle or when in ("attacking", "defending", "outnumbered"):
        attacker, defender = (BLUE, RED) if when == "defending" else (RED, BLUE)
        t.put(s.CAMPAIGN, s.Campaign(attacker, defender)), t.put(s.BATTLEFIELD, 1)
        t.set(s.SIDE, attacker, "attack"), t.set(s.SIDE, defender, "defense")
        for each in armies[RED] + armies[BLUE]:
            t.set(s.ASSIGNED, each, 1)
    return game, piece, armies


TURNED = {
    fx.Bow: ("bowed", s.BOWED),
    fx.Straighten: ("straightened", s.BOWED),
    fx.Dishonor: ("dishonored", s.DISHONORED),
    fx.Restore: ("restored", s.DISHONORED),
    fx.SendHome: ("sent_home", s.ASSIGNED),
    fx.JoinBattle: ("moved_in", s.ASSIGNED),
}


def evidence_of(effect, title):
    """The variable that an effect changes, the fact that tells of it, and what that fact says."""
    match effect:
        case fx.Boost(figure, amount, _, until):
            return (
                s.MODIFIERS,
                facts.FigureChanged,
                {"figure": figure, "amount": amount, "until": until},
            )
        case fx.Alter(rule, amount, _, until):
            return s.ALTERED, facts.RuleChanged, {"rule": rule, "amount": amount, "until": until}
        case fx.GainHonor(amount) | fx.LoseHonor(amount):
            amount *= 1 if isinstance(effect, fx.GainHonor) else -1
            return s.HONOR, facts.HonorChanged, {"amount": amount, "cause": title}
        case fx.Create(token):
            return s.CONTROLLER, facts.CardEntered, {"card": token}
        case fx.Draw(count):
            return s.HAND, facts.CardsDrawn, {"count": count}
        case _ if type(effect) in TURNED:
            return TURNED[type(effect)][1], facts.CardsTurned, {"how": TURNED[type(effect)][0]}
    return {
        fx.Destroy: (s.CONTROLLER, facts.CardDestroyed, {"seat": BLUE}),
        fx.TakeControl: (s.CONTROLLER, facts.ControlChanged, {"seat": RED}),
        fx.Challenge: (s.DUEL, facts.Challenged, {"seats": (RED, BLUE)}),
        fx.Discard: (s.HAND, facts.CardsDiscarded, {"seat": BLUE, "place": "hand"}),
        fx.Spy: (None, facts.HandSeen, {"cards": ("Blank",)}),
        fx.Raid: (s.FACE_UP, facts.CardsDiscarded, {"seat": BLUE, "place": "province"}),
        fx.Search: (s.HAND, facts.CardTaken, {"from_deck": True}),
        fx.Recall: (s.HAND, facts.CardTaken, {"card": "Three"}),
        fx.Revive: (s.HONORED_DEAD, facts.CardEntered, {"card": "Champion"}),
        fx.Survey: (s.FACE_UP, facts.ProvincesShown, {"cards": ("Farm",)}),
        fx.Prevent: (s.PENDING, facts.Prevented, {"card": title}),
        fx.ClearTerrain: (s.TERRAIN, facts.CardsDiscarded, {"place": "terrain"}),
        fx.RevokeFavor: (s.FAVOR, facts.FavorLost, {"spent": False}),
    }[type(effect)]


def check_effects(game, effects, title, *, accept=False):
    """Answer what the effects ask, and check that each of them has happened."""
    while game.kind() != "attack or not":
        eager = game.kind() == "search the fate deck" or (
            accept and game.kind() == "answer a challenge"
        )
        game.play(game.moves()[-1 if eager else 0])
    changed = {edit[0] for step in game.steps for edit in step.edits} | {None}
    for effect in effects:
        var, kind, fields = evidence_of(effect, title)
        assert any(fact == replace(fact, **fields) for fact in game.facts(kind)), effect
        assert var in changed, effect


def trigger(ability, armies):
    seat = BLUE if ability.whose == "enemy" else RED
    name = ability.to if isinstance(ability, ab.Reaction) else ability.trigger
    return Announce(s.Happening(name, seat, armies[seat][0]), None)


def take_action(card, place):
    ability = card.abilities[place]
    in_battle = isinstance(ability, ab.Open | ab.Battle | ab.Terrain)
    game, piece, armies = position(card, ability.when, in_battle=in_battle)
    if fx.ClearTerrain() in ability.do:
        game.t.put(s.TERRAIN, s.LaidTerrain(BLUE, "High Ground", 0))
        game.t.place(s.PLAYED, BLUE, "High Ground")
    first = trigger(ability, armies) if isinstance(ability, ab.Reaction) else Priority((RED,))
    game.resume(first, *[FeelTerrain()] * isinstance(ability, ab.Terrain), BeginPhase("attack"))
    unaimed = m.Play(card.title, place) if card.kind == "action" else m.Use(piece, place)
    offered = [each for each in game.moves() if type(each) is type(unaimed)]
    if fx.Straighten() in ability.do:
        offered.sort(key=lambda move: move.target not in game[s.BOWED])
    move = next(x for x in offered if replace(x, performer=0, target=0, family=None) == unaimed)
    performer = move.performer or game[s.HOST][piece] or piece
    game.play(move)
    return game, piece, performer, move.target


@pytest.mark.parametrize(("card", "place"), abilities(ab.Usable))
def test_an_action_is_paid_for_and_takes_effect(card, place):
    ability = card.abilities[place]
    game, piece, performer, _ = take_action(card, place)
    check_effects(game, ability.do, card.title)
    paid = {
        "bow": game[s.BOWED][piece],
        "bow_performer": game[s.BOWED][performer],
        "destroy": game.in_play(piece) == [False],
        "destroy_performer": game.in_play(performer) == [False],
        "favor": game.t.value(s.FAVOR) == s.NOBODY,
    }
    assert all(paid[cost] for cost in ability.cost)
    assert sum(fact.cost for fact in game.facts(facts.GoldPaid)) == ability.gold
    assert not ability.honor or game.facts(facts.HonorChanged)[0].amount == -ability.honor
    for challenge in (effect for effect in ability.do if isinstance(effect, fx.Challenge)):
        check_effects(game, challenge.refusal, card.title)
        game, _, _, target = take_action(card, place)
        check_effects(game, challenge.prize, card.title, accept=True)
        assert game.in_play(target) == [not challenge.deadly]


@pytest.mark.parametrize(("card", "place"), abilities(ab.After))
def test_a_trigger_takes_effect(card, place):
    ability = card.abilities[place]
    game, _, armies = position(card, ability.when)
    game.t.set(s.BOWED, armies[RED][0], True)
    check_effects(
        game.resume(trigger(ability, armies), BeginPhase("attack")), ability.do, card.title
    )


@pytest.mark.parametrize("card", [c for c in CARDS if c.kind == "event"], ids=lambda c: c.title)
def test_an_event_takes_effect(card):
    game, _, _ = position(card)
    check_effects(game.begin("events"), card.effects, card.title)


def _without_ability(card, place):
    """The same pack, with one ability of one card struck out."""
    for table in PACK.__struct_fields__:
        for at, row in enumerate(rows := getattr(PACK, table)):
            if (row.name, getattr(row, "experience", 0)) == (card.name, card.experience):
                row = replace(row, abilities=row.abilities[:place] + row.abilities[place + 1 :])
                return RULES.prepare(replace(PACK, **{table: (*rows[:at], row, *rows[at + 1 :])}))
    return None


@pytest.mark.parametrize(("card", "place"), abilities(ab.Aura, ab.Adjust, ab.Override))
def test_a_lasting_ability_changes_its_figure_or_rule(card, place):
    ability = card.abilities[place]
    game, piece, armies = position(card, getattr(ability, "when", "always"))
    t = game.t
    if isinstance(ability, ab.Aura):
        reached = {"self": [piece], "performer": armies[RED][:1]}.get(ability.on, t[s.CONTROLLER])

        def reading():
            return [stats.stat(t, each, ability.figure) for each in sorted(reached)]
    else:

        def reading():
            return [stats.rule(t, RED, ability.rule)]

    with_it = reading()
    t.content = _without_ability(card, place)
    for word in set(card.watching) - set(t.content.cards[card.title].watching):
        t.take(s.WATCHERS, word, piece)
    differences = {after - before for after, before in zip(with_it, reading(), strict=True)} - {0}
    if isinstance(ability, ab.Override):
        assert with_it == [ability.value] and differences
    else:
        assert differences == {ability.amount}


@pytest.mark.parametrize(
    "card",
    [c for c in CARDS if c.kind in ("personality", "holding", *ATTACHMENT_KINDS) and c.deck],
    ids=lambda c: c.title,
)
def test_a_card_is_bought_at_its_cost_and_has_its_figures(card):
    game = FirstTurn()
    game.set_honor(20)
    host = game.put(RED, "Everyman", "Court Robes")
    game.put(RED, "Mine"), game.put(RED, "Mine"), game.offer(RED, card.title, "Boon")
    game.hold(RED, card.title, "Blank")
    if card.deck == "dynasty":
        game.begin("dynasty").play(m.Recruit(1, card.title, for_honor=card.faction == "crab"))
    else:
        game.begin().play(m.Equip(card.title, host))
    game.play(game.moves()[0])
    entered = game.facts(facts.CardEntered)[0]
    assert (entered.card, game.facts(facts.GoldPaid)[0].cost) == (card.title, card.cost)
    if not card.abilities:
        assert stats.gold(game.t, entered.piece) == card.gold
        assert stats.unit_force(game.t, game[s.HOST][entered.piece] or entered.piece) == (
            card.force + 2 * (card.deck == "fate")
        )


@pytest.mark.parametrize(
    ("helper", "card", "saving"),
    [
        ("Recruiting Post", "Soldier", 1),
        ("The Grand Bazaar", "Farm", 1),
        ("Sarnai the Horse Trader", "Light Horse", 1),
        ("Charcoal Kilns", "Plain Katana", 1),
        ("Library of Embers", "Firestorm", 2),
        ("Library of Embers", "Unravel the Chant", 1),
    ],
)
def test_cards_change_prices_down_to_nothing(helper, card, saving):
    game = FirstTurn()
    game.put(RED, helper)
    printed = s.printed(game.t, card)
    assert [gold.price(game.t, seat, printed) for seat in (RED, BLUE)] == [
        printed.cost - saving,
        printed.cost,
    ]


def test_the_pool_has_180_cards_that_differ_in_more_than_their_names():
    texts = RULES.glossary(INDEX)
    assert len(set(texts.values())) == len(texts)
    assert sum(not card.token for card in CARDS) >= 180


def test_every_card_is_in_a_ready_made_deck():
    used = {title for deck in DECKS.values() for title in deck.counts()}
    assert {card.title for card in CARDS if not card.token} == used


def test_the_pool_uses_every_effect():
    said = [each for card in CARDS for a in card.abilities for each in getattr(a, "do", ())]
    said += [each for card in CARDS for each in card.effects]
    assert set(map(type, said)) == set(EFFECT_KINDS)


def test_a_cards_text_is_made_from_its_data():
    assert RULES.glossary(INDEX)["Knife in the Dark"] == (
        "Action. Focus 1. Limited, targeting an enemy personality with no followers and chi 2 or "
        "less: pay 4 gold and lose 2 honor, then destroy the target."
    )
