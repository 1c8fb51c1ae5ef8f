"""Every fact of the game, in the order of play, each with its sentence for the story."""

from typing import Literal

from kifu_domain.games.rising_sun.moves import (
    Commit,
    Fight,
    Pick,
    Support,
    Withdraw,
    for_coins,
    piece_words,
)
from kifu_domain.games.rising_sun.state import Clan, God, Mandate, Piece, Sight, Weapon
from kifu_domain.kit import Datum, Fact, Move, Weight, counted, listed

DeckName = Literal["bushido", "weapon"]
Stance = Literal["fight", "withdraw", "support"]


class ClanChosen(Fact, frozen=True):
    """A joining seat has claimed a clan (RS-1)."""

    weight = Weight.DETAIL
    seat: int
    clan: Clan

    def story(self, t: Sight) -> str:
        return f"Seat {self.seat} chooses the {self.clan.title()} clan."


class ClanSettled(Fact, frozen=True):
    """A clan has got its starting pieces, coins and betrayal cards (RS-3, RS-4, RS-7)."""

    seat: int
    clan: Clan
    home: str
    harbor: str
    coins: int
    betrayal_cards: int

    def story(self, t: Sight) -> str:
        start = f"{self.clan.title()} (seat {self.seat}) starts in {self.home}"
        coins, cards = counted(self.coins, "coin"), counted(self.betrayal_cards, "betrayal card")
        return f"{start}, with a ship in {self.harbor}, {coins} and {cards}."


class CardsDrawn(Fact, frozen=True):
    """The cards that a clan drew, told to it alone. Everyone sees the sizes of the hands."""

    weight = Weight.DETAIL
    seat: int
    bushido: tuple[int, ...]
    weapons: tuple[Weapon, ...]

    def story(self, t: Sight) -> str:
        cards = [*(f"bushido {card}" for card in self.bushido), *map(str.title, self.weapons)]
        return f"{t.name(self.seat)} draws {listed(cards)}."


class PileRemade(Fact, frozen=True):
    """An empty pile was shuffled anew from the cards set aside (RS-36)."""

    weight = Weight.DETAIL
    deck: DeckName
    cards: int

    def story(self, t: Sight) -> str:
        return f"The {self.deck} pile is remade from {counted(self.cards, 'card')} set aside."


class RoundBegan(Fact, frozen=True):
    """A round has opened, and `first` leads its turn order (RS-9)."""

    weight, mark = Weight.HEADLINE, "round"
    round: int
    rounds: int
    first: int

    def story(self, t: Sight) -> str:
        return f"Round {self.round} of {self.rounds} begins, with {t.name(self.first)} first."


class PicksShown(Fact, frozen=True):
    """Every clan's mandate, revealed at once (RS-12)."""

    shows = (Pick,)
    mandates: tuple[Mandate, ...]  # by seat

    def shown_moves(self) -> dict[int, Move]:
        return dict(enumerate(map(Pick, self.mandates)))

    def story(self, t: Sight) -> str:
        picks = (f"{t.name(seat)} {pick.title()}" for seat, pick in enumerate(self.mandates))
        return f"The picks are shown: {listed(picks)}."


class HonorCounted(Fact, frozen=True):
    """A clan's final honor by source, with the coins that break a tie (RS-37, RS-38)."""

    seat: int
    regions: int
    ships: int
    won: int
    coins: int

    def story(self, t: Sight) -> str:
        parts = f"{self.regions} from regions, {self.ships} from ships and {self.won} from play"
        total = self.regions + self.ships + self.won
        return f"{t.name(self.seat)} ends with {total} honor: {parts}."


class LawEnacted(Fact, frozen=True):
    """A law has come into force until the round ends (RS-14)."""

    seat: int
    law: str
    text: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} enacts {self.law}: {self.text[:1].lower()}{self.text[1:]}"


class LawHonored(Fact, frozen=True):
    """The honor that the laws in force paid a clan as the round ended (RS-16)."""

    seat: int
    honor: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} gains {self.honor} honor by law."


class PieceBought(Fact, frozen=True):
    """A clan has paid for a samurai or a ship, and placed it (RS-17)."""

    seat: int
    piece: Piece
    region: str
    price: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} buys a {self.piece} in {self.region} {for_coins(self.price)}."


class MandateUnused(Fact, frozen=True):
    """A clan declined Buy or Gods, or had no target for War (RS-13)."""

    seat: int
    mandate: Mandate

    def story(self, t: Sight) -> str:
        idle = {"buy": "buys nothing", "gods": "calls no god", "war": "has nowhere to declare war"}
        return f"{t.name(self.seat)} {idle[self.mandate]}."


class GodCalled(Fact, frozen=True):
    """A clan has paid for a god's gift (RS-18, RS-19)."""

    seat: int
    god: God
    price: int

    def story(self, t: Sight) -> str:
        gift = {"jizo": ", and gains 1 coin", "daikoku": ", and gains 1 honor"}.get(self.god, "")
        return f"{t.name(self.seat)} calls {self.god.title()} {for_coins(self.price)}{gift}."


class CardOwed(Fact, frozen=True):
    """Benzaiten had no card to give, so the clan draws it as the round ends (RS-20)."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"No card is left, so {t.name(self.seat)} draws first as the round ends, up to 6."


class PieceMoved(Fact, frozen=True):
    """A piece has moved by the gift of Hachiman or Fujin (RS-20)."""

    seat: int
    piece: Piece
    origin: str
    destination: str

    def story(self, t: Sight) -> str:
        way = f"from {self.origin} to {self.destination}"
        return f"{t.name(self.seat)} moves {piece_words(self.piece)} {way}."


class WarDeclared(Fact, frozen=True):
    """A battle was added to those that this round will fight (RS-21)."""

    seat: int
    region: str
    controller: int | None = None

    def story(self, t: Sight) -> str:
        if self.controller is None:
            whose = "which is empty"
        elif self.controller == self.seat:
            whose = "its own region"
        else:
            whose = f"which {t.name(self.controller)} controls"
        return f"{t.name(self.seat)} declares war in {self.region}, {whose}."


class ControlTaken(Fact, frozen=True):
    """A region has a new controller, by occupation or by battle (RS-10, RS-31)."""

    seat: int
    region: str
    worth: int
    former: int | None = None

    def story(self, t: Sight) -> str:
        former = "" if self.former is None else f", from {t.name(self.former)}"
        return f"{t.name(self.seat)} takes {self.region}, worth {self.worth}{former}."


class Force(Datum, frozen=True):
    """A fighter's strength by source. `bushido` is what its card counts as, or 0 without one."""

    seat: int
    bushido: int
    weapons: int
    laws: int

    @property
    def total(self) -> int:
        return self.bushido + self.weapons + self.laws


class BattleBegan(Fact, frozen=True):
    """The next declared battle is open for other clans to join (RS-23)."""

    mark = "battle"
    region: str
    worth: int
    declarer: int
    defender: int | None = None

    def story(self, t: Sight) -> str:
        held = "" if self.defender is None else f" and held by {t.name(self.defender)}"
        declarer = t.name(self.declarer)
        return f"{declarer} opens the battle for {self.region}, worth {self.worth}{held}."


class BattleJoined(Fact, frozen=True):
    """A clan has entered the battle. The defender's fee is 0 (RS-23)."""

    seat: int
    fee: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} joins the battle {for_coins(self.fee)}."


class StayedOut(Fact, frozen=True):
    """A clan has declined to enter the battle (RS-23)."""

    weight = Weight.DETAIL
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} stays out."


class Stand(Datum, frozen=True):
    """The stance that a participant chose."""

    seat: int
    stance: Stance
    ally: int | None = None

    @property
    def move(self) -> Move:
        if self.ally is not None:
            return Support(self.ally)
        return Fight() if self.stance == "fight" else Withdraw()


class StancesShown(Fact, frozen=True):
    """Every participant's stance, revealed at once, in order of entry (RS-25)."""

    shows = (Withdraw, Fight, Support)
    stands: tuple[Stand, ...]

    def shown_moves(self) -> dict[int, Move]:
        return {stand.seat: stand.move for stand in self.stands}

    def story(self, t: Sight) -> str:
        return f"{listed(self._words(t, stand) for stand in self.stands)}."

    def _words(self, t: Sight, stand: Stand) -> str:
        if stand.ally is None:
            return f"{t.name(stand.seat)} {stand.stance}s"
        in_vain = "" if Stand(stand.ally, "fight") in self.stands else " in vain"
        return f"{t.name(stand.seat)} supports {t.name(stand.ally)}{in_vain}"


class BattleAbandoned(Fact, frozen=True):
    """A battle has ended with no fighter (RS-25)."""

    mark = "outcome"
    region: str

    def story(self, t: Sight) -> str:
        return f"Nobody fights for {self.region}, and nothing changes."


class BushidoShown(Fact, frozen=True):
    """Each fighter's card as it is printed, and 0 for none."""

    shows = (Commit,)
    seats: tuple[int, ...]
    cards: tuple[int, ...]

    def shown_moves(self) -> dict[int, Move]:
        shown = zip(self.seats, self.cards, strict=True)
        return {seat: Commit(card) for seat, card in shown if card}

    def story(self, t: Sight) -> str:
        shown = zip(self.seats, self.cards, strict=True)
        cards = listed(f"{t.name(seat)} {card or 'none'}" for seat, card in shown)
        return f"The bushido cards are shown: {cards}."


class WeaponPlayed(Fact, frozen=True):
    """A fighter or a supporter has played a weapon face up (RS-27)."""

    seat: int
    weapon: Weapon
    fighter: int  # for whom it counts
    total: int  # of that fighter, with it

    def story(self, t: Sight) -> str:
        ally = "" if self.fighter == self.seat else f" for {t.name(self.fighter)}"
        plays = f"{t.name(self.seat)} plays {self.weapon.title()}{ally}"
        return f"{plays}, for a total of {self.total}."


class Passed(Fact, frozen=True):
    """A clan that holds a weapon has let its turn go by (RS-27)."""

    weight = Weight.DETAIL
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} plays no weapon."


class BattleWon(Fact, frozen=True):
    """A battle's result (RS-30). A lone fighter wins too, with no forces to compare."""

    weight, mark = Weight.HEADLINE, "outcome"
    region: str
    winner: int
    forces: tuple[Force, ...] = ()
    defender: int | None = None

    def story(self, t: Sight) -> str:
        wins = f"{t.name(self.winner)} wins the battle for {self.region}"
        if not self.forces:
            return f"{wins} unopposed."
        best = next(force for force in self.forces if force.seat == self.winner)
        beaten = [force for force in self.forces if force is not best]
        totals = listed(f"{t.name(force.seat)}'s {force.total}" for force in beaten)
        return f"{wins}{self._tie_break(best, beaten)}, with {best.total} against {totals}."

    def _tie_break(self, best: Force, beaten: list[Force]) -> str:
        tied = [force for force in beaten if force.total == best.total]
        if not tied:
            return ""
        if all(force.bushido < best.bushido for force in tied):
            return " on the higher card"
        return " as its defender" if self.winner == self.defender else " by entering earlier"


class SamuraiRouted(Fact, frozen=True):
    """A loser's samurai in the region have gone back to its supply (RS-31)."""

    seat: int
    region: str
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} loses {self.count} samurai in {self.region}."


class SamuraiKilled(Fact, frozen=True):
    """A Tanto or a Yari has sent one samurai back to its owner's supply (RS-29)."""

    seat: int
    weapon: Weapon
    owner: int
    region: str

    def story(self, t: Sight) -> str:
        victim = f"a samurai of {t.name(self.owner)} in {self.region}"
        return f"{t.name(self.seat)}'s {self.weapon.title()} kills {victim}."


class TributePaid(Fact, frozen=True):
    """A loser has given the winner a card, whose value the table is not told (RS-32)."""

    weight = Weight.DETAIL
    seat: int
    winner: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} gives {t.name(self.winner)} a bushido card."


class TributeSeen(Fact, frozen=True):
    """The value of a loser's card, told to it and the winner alone (RS-32)."""

    weight = Weight.DETAIL
    seat: int
    winner: int
    bushido: int

    def story(self, t: Sight) -> str:
        return f"The card that {t.name(self.seat)} gives {t.name(self.winner)} is a {self.bushido}."


class TributeFromBank(Fact, frozen=True):
    """The bank has paid the winner for a loser with no card (RS-32)."""

    seat: int
    winner: int

    def story(self, t: Sight) -> str:
        loser, winner = t.name(self.seat), t.name(self.winner)
        return f"{loser} has no card to give, so {winner} takes 1 coin from the bank."
