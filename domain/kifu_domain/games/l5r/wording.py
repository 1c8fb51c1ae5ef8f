"""A card's printed text, made from its data."""

from functools import lru_cache
from typing import NamedTuple

from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.cards import Card
from kifu_domain.kit import counted, listed

FACTIONS = {
    "crab": "the Crab",
    "crane": "the Crane",
    "dragon": "the Dragon",
    "lion": "the Lion",
    "phoenix": "the Phoenix",
    "unicorn": "the Unicorn",
    "naga": "the Naga",
    "scorpion": "the Scorpion",
    "toturi": "Toturi's Army",
    "junzo": "Junzo's Army",
    "yoritomo": "Yoritomo's Alliance",
    "brotherhood": "the Brotherhood of Shinsei",
}
LENGTHS = {"turn": "for this turn", "battle": "for this battle", "game": "for good"}


class Occasion(NamedTuple):
    noun: str
    clause: str  # with {family} and {card} for whose it is


TRIGGERS = {
    "turn_start": Occasion("the start of a turn", "{family} starts a turn"),
    "recruit": Occasion("a recruitment", "{card} is bought"),
    "lobby": Occasion("a request for the favor", "{family} asks for the favor"),
    "attack": Occasion("an attack", "{family} declares an attack"),
    "battle_won": Occasion("a battle won", "{family} wins a battle"),
    "province_lost": Occasion("the loss of a province", "{family} loses a province"),
    "challenge": Occasion("a challenge", "{card} is about to be challenged"),
    "strike": Occasion("a strike", "{family} strikes in a duel"),
    "duel_won": Occasion("a duel won", "{card} wins a duel"),
    "spell": Occasion("a spell", "{family} casts a spell"),
    "honor_loss": Occasion("a loss of honor", "{family} is about to lose honor"),
    "death": Occasion("a death", "{card} is about to die by a card or a duel"),
    "fall": Occasion("a personality's fall", "{card} has died"),
}
_WHOSE = {
    "own": ("your family", "a personality of yours"),
    "enemy": ("another family", "another family's personality"),
    "any": ("any family", "any personality"),
    "self": ("your family", "this personality"),
}
_CONDITIONS = {
    "attacking": "you are attacking",
    "defending": "you are defending",
    "dueling": "you are in a duel",
    "outnumbered": "your army has the fewer units",
    "favored": "you hold the favor",
    "most_honored": "your family honor is the highest",
    "least_honored": "your family honor is the lowest",
}
_COSTS = {
    "bow": "bow this card",
    "bow_performer": "bow the performer",
    "destroy": "destroy this card",
    "destroy_performer": "destroy the performer",
    "favor": "give up the favor",
}
_ON = {
    "target": "the target",
    "self": "this card",
    "performer": "the performer",
    "subject": "that personality",
    "duelist": "your duelist",
    "rival": "the other duelist",
}
_WHO = {
    "you": "your family",
    "target": "the target's family",
    "subject": "that family",
    "defender": "the defender",
    "others": "each other family",
    "everyone": "each family",
}
_NUMBERS = {
    "provinces": "provinces at the start",
    "starting_hand": "cards in the starting hand",
    "end_draw": "cards drawn in the end phase",
    "honor_to_win": "honor needed to win",
    "honor_floor": "honor at which it is out",
    "faction_discount": "gold off its own faction's personalities",
    "ally_honor": "honor for helping as an ally",
    "battle_honor": "honor for each card destroyed in a battle won",
    "lobby_bonus": "in contests for the favor",
}
# What a family does when the rule is 0, and when it is 1.
_SWITCHES = {
    "honor_victory": ("cannot win by honor", "can win by honor"),
    "gains_honor": ("never gains honor", "can gain honor"),
    "loses_honor": ("never loses honor", "can lose honor"),
    "minimum_honor": ("ignores the minimum honor of personalities", "heeds minimum honor"),
    "holdings_enter_bowed": ("brings holdings into play unbowed", "brings holdings in bowed"),
    "returns_bowed": ("brings its units home from battle unbowed", "brings its units home bowed"),
    "may_lobby": ("cannot ask for the favor", "can ask for the favor"),
    "wins_tied_duels": ("does not win tied duels", "wins tied duels"),
}
_DEEDS = {
    "duels_won": ("won", "duel"),
    "battles_won": ("won", "battle"),
    "battle_actions": ("taken", "battle action"),
    "spells_cast": ("cast", "spell"),
    "favors_won": ("won the favor", "time"),
    "provinces_destroyed": ("destroyed", "province"),
    "holdings": ("in play", "holding"),
    "small_hand": ("in hand no more than", "other card"),
}


def figure_change(figure: str, amount: int) -> str:
    if figure == "cavalry":
        return "cavalry" if amount > 0 else "no cavalry"
    return f"{amount:+} {figure.replace('_', ' ')}"


def rule_change(rule: str, amount: int) -> str:
    if rule in _SWITCHES:
        return f"the rule that it {_SWITCHES[rule][amount > 0]}"
    return f"{amount:+} {_NUMBERS.get(rule, rule.replace('_', ' '))}"


def _pick(pick: v.Pick, each: bool = False) -> str:
    state = "" if pick.state in ("any", "alone") else pick.state
    words = [state, "enemy" * (pick.side == "enemy"), pick.trait, pick.kind]
    words += ["of yours" * (pick.side == "own")]
    words += [{"battle": "in the battle", "away": "outside the battle"}.get(pick.place, "")]
    limits = ["no followers"] * (pick.state == "alone")
    limits += [f"force {pick.max_force} or less"] * (pick.max_force is not None)
    limits += [f"chi {pick.max_chi} or less"] * (pick.max_chi is not None)
    text = " ".join(filter(None, words)) + (f" with {listed(limits)}" if limits else "")
    return f"{'each' if each else 'an' if text[0] in 'aeiou' else 'a'} {text}"


def _on(on: v.On) -> str:
    return _pick(on, each=True) if isinstance(on, v.Pick) else _ON[on]


def effects_text(effects: tuple[v.Effect, ...]) -> str:
    return "; ".join(map(_effect, effects)) or "nothing happens"


def _effect(effect: v.Effect) -> str:
    match effect:
        case v.Boost(figure, amount, on, until):
            return f"give {_on(on)} {figure_change(figure, amount)} {LENGTHS[until]}"
        case v.Bow(on) | v.Straighten(on) | v.Destroy(on) | v.Dishonor(on) | v.Restore(on):
            return f"{type(effect).__name__.lower()} {_on(on)}"
        case v.SendHome(on, bowed):
            return f"send {_on(on)} home{' bowed' * bowed}"
        case v.JoinBattle(on):
            return f"move {_on(on)} to the battle"
        case v.TakeControl(on, until):
            return f"take control of {_on(on)} {LENGTHS[until]}"
        case v.Create(token, on):
            return f"create a {token} token" + ("" if on == "performer" else f" for {_on(on)}")
        case v.Challenge():
            return _challenge(effect)
        case v.GainHonor(amount, who):
            return f"{_WHO[who]} gains {amount} honor"
        case v.LoseHonor(amount, who):
            return f"{_WHO[who]} loses {amount} honor"
        case v.Draw(count, who):
            return f"{_WHO[who]} draws {counted(count, 'card')}"
        case v.Discard(count, who):
            return f"{_WHO[who]} discards {counted(count, 'card')} at random"
        case v.Spy(who):
            return f"look at the hand of {_WHO[who]}"
        case v.Raid(who):
            return f"{_WHO[who]} discards the face-up cards in its provinces"
        case v.Alter(rule, amount, who, until):
            return f"{_WHO[who]} gets {rule_change(rule, amount)} {LENGTHS[until]}"
        case v.Search(kind):
            return f"search your fate deck for one {kind}, show it and take it"
        case v.Recall(kind):
            return f"take back the latest {kind} in your discards"
    return {
        v.Revive: "the latest of your honorably dead returns to play, bowed",
        v.Survey: "turn up your face-down province cards",
        v.Prevent: "prevent it",
        v.ClearTerrain: "discard the terrain",
        v.RevokeFavor: "the favor becomes unheld",
    }[type(effect)]


def _challenge(challenge: v.Challenge) -> str:
    terms = [f"If it refuses, {effects_text(challenge.refusal)}"]
    if not challenge.deadly:
        terms.append("Nobody dies")
    if challenge.prize:
        prize = effects_text(challenge.prize).replace("the target", "the loser")
        prize = prize.replace("the performer", "the winner")
        terms.append("After the duel, " + prize.replace("your family", "the winner's family"))
    return f"the performer challenges the target [{'. '.join(terms)}]"


def _when(trigger: str, whose: str) -> str:
    family, card = _WHOSE[whose]
    return f"when {TRIGGERS[trigger].clause.format(family=family, card=card)}"


def _usable(ability: v.Usable) -> str:
    terms = [type(ability).__name__]
    if isinstance(ability, v.Reaction):
        terms.append(_when(ability.to, ability.whose))
    if isinstance(ability, v.Battle) and ability.afar:
        terms.append("even from afar")
    if ability.when != "always":
        terms.append(f"if {_CONDITIONS[ability.when]}")
    if ability.by:
        terms.append(f"performed by {_pick(ability.by)}")
    if ability.target:
        terms.append(f"targeting {_pick(ability.target)}")
    costs = [_COSTS[cost] for cost in ability.cost]
    costs += [f"pay {ability.gold} gold"] * bool(ability.gold)
    costs += [f"lose {ability.honor} honor"] * bool(ability.honor)
    price = f"{listed(costs)}, then " if costs else ""
    return f"{', '.join(terms)}: {price}{effects_text(ability.do)}"


@lru_cache(maxsize=4096)
def ability_text(ability: v.Ability) -> str:
    match ability:
        case v.Usable():
            text = _usable(ability)
        case v.After(trigger, do, whose, when):
            condition = "" if when == "always" else f", if {_CONDITIONS[when]}"
            text = f"once a turn, {_when(trigger, whose)}{condition}: {effects_text(do)}"
        case v.Aura(figure, amount, on, when):
            condition = "" if when == "always" else f" while {_CONDITIONS[when]}"
            holder = "its personality" if on == "performer" else _on(on)
            text = f"{holder} has {figure_change(figure, amount)}{condition}"
        case v.Adjust(rule, amount, who):
            text = f"{_WHO[who]} has {rule_change(rule, amount)}"
        case v.Override(rule, value) if rule in _SWITCHES:
            text = f"your family {_SWITCHES[rule][value > 0]}"
        case v.Override(rule, value):
            text = f"your family has exactly {rule_change(rule, value).removeprefix('+')}"
    return text[0].upper() + text[1:]


def feats_text(card: Card) -> str:
    feats = [(*_DEEDS[feat.deed], feat.count) for feat in card.feats]
    return listed((f"have {verb} {counted(count, noun)}" for verb, noun, count in feats), "or")


def card_text(card: Card) -> str:
    kind = [card.faction, *card.traits, card.element, card.kind, "token" * card.token]
    shown = {
        "stronghold": {"province strength": card.strength, "gold": card.gold, "honor": card.honor},
        "personality": {
            "force": card.force,
            "chi": card.chi,
            "personal honor": card.personal_honor,
            "minimum honor": card.minimum_honor,
        },
        "holding": {"gold": card.gold},
        "follower": {"force": card.force, "minimum personal honor": card.minimum_honor or None},
        "item": {"force": f"{card.force:+}", "chi": f"{card.chi:+}"},
    }.get(card.kind, {})
    figures = [f"{name} {value}" for name, value in shown.items() if value is not None]  # type: ignore[attr-defined]
    figures += [f"cost {card.cost}"] * bool(card.cost)
    figures += [f"focus {card.focus}"] * (card.deck == "fate")
    parts = [" ".join(filter(None, kind)), ", ".join(figures)]
    parts += [f"play it as a limited action if you {feats_text(card)}"] * bool(card.feats)
    parts += [effects_text(card.effects)] * bool(card.effects)
    parts += map(ability_text, card.abilities)
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
