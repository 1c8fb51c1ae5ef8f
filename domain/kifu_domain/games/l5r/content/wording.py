"""The phrases that a card's text is made of."""

from typing import NamedTuple

from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.kit import listed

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
    "mantis": "the Mantis",
    "spider": "the Spider",
    "shadowlands": "the Shadowlands",
    "ninja": "the Ninja",
    "ratling": "the Ratlings",
    "spirit": "the Spirits",
    "unaligned": "an unaligned family",
}
LENGTHS = {"turn": "for this turn", "battle": "for this battle", "game": "for good"}


class TriggerText(NamedTuple):
    """How a trigger is worded, as a noun and as a clause."""

    noun: str
    clause: str  # with {family} and {card} for whose it is


TRIGGERS = {
    "turn_start": TriggerText("the start of a turn", "{family} starts a turn"),
    "recruit": TriggerText("a recruitment", "{card} is bought"),
    "lobby": TriggerText("a request for the favor", "{family} asks for the favor"),
    "attack": TriggerText("an attack", "{family} declares an attack"),
    "battle_won": TriggerText("a battle won", "{family} wins a battle"),
    "province_lost": TriggerText("the loss of a province", "{family} loses a province"),
    "challenge": TriggerText("a challenge", "{card} is about to be challenged"),
    "strike": TriggerText("a strike", "{family} strikes in a duel"),
    "duel_won": TriggerText("a duel won", "{card} wins a duel"),
    "spell": TriggerText("a spell", "{family} casts a spell"),
    "honor_loss": TriggerText("a loss of honor", "{family} is about to lose honor"),
    "death": TriggerText("a death", "{card} is about to die by a card or a duel"),
    "fall": TriggerText("a personality's fall", "{card} has died"),
}
OCCASIONS: dict[str, str] = {trigger: words.noun for trigger, words in TRIGGERS.items()} | {
    "other_phase": "another family's action phase",
    "other_battle": "a battle with no unit of one's own",
    "other_lobby": "another family's contest for the favor",
}
WHOSE = {
    "own": ("your family", "a personality of yours"),
    "enemy": ("another family", "another family's personality"),
    "any": ("any family", "any personality"),
    "self": ("your family", "this personality"),
}
CONDITIONS = {
    "attacking": "you are attacking",
    "defending": "you are defending",
    "dueling": "you are in a duel",
    "outnumbered": "your army has the fewer units",
    "favored": "you hold the favor",
    "most_honored": "your family honor is the highest",
    "least_honored": "your family honor is the lowest",
}
COSTS = {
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
WHO = {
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
SWITCHES = {
    "honor_victory": ("cannot win by honor", "can win by honor"),
    "gains_honor": ("never gains honor", "can gain honor"),
    "loses_honor": ("never loses honor", "can lose honor"),
    "minimum_honor": ("ignores the minimum honor of personalities", "heeds minimum honor"),
    "holdings_enter_bowed": ("brings holdings into play unbowed", "brings holdings in bowed"),
    "returns_bowed": ("brings its units home from battle unbowed", "brings its units home bowed"),
    "may_lobby": ("cannot ask for the favor", "can ask for the favor"),
    "wins_tied_duels": ("does not win tied duels", "wins tied duels"),
}
DEEDS = {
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
    if rule in SWITCHES:
        return f"the rule that it {SWITCHES[rule][amount > 0]}"
    return f"{amount:+} {_NUMBERS.get(rule, rule.replace('_', ' '))}"


def pick_text(pick: v.Pick, each: bool = False) -> str:
    state = "" if pick.state in ("any", "alone") else pick.state
    enemy, own = {"enemy": ("enemy", ""), "own": ("", "of yours"), "any": ("", "")}[pick.side]
    place = {"battle": "in the battle", "away": "outside the battle", "anywhere": ""}[pick.place]
    limits = ["no followers"] if pick.state == "alone" else []
    maxima = {"force": pick.max_force, "chi": pick.max_chi}
    limits += [f"{name} {most} or less" for name, most in maxima.items() if most is not None]
    text = " ".join(filter(None, [state, enemy, pick.trait, pick.kind, own, place]))
    text += f" with {listed(limits)}" if limits else ""
    return f"{'each' if each else 'an' if text[0] in 'aeiou' else 'a'} {text}"


def on_text(on: v.On) -> str:
    return pick_text(on, each=True) if isinstance(on, v.Pick) else _ON[on]
