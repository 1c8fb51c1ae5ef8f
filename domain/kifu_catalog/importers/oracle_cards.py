"""One card of the Oracle of the Void's JSON, as a row of an L5R pack."""

import html
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, get_args

from kifu_catalog.packs import limits
from kifu_domain.games.l5r.content import schema
from kifu_domain.games.l5r.content.index import title_of
from kifu_domain.games.l5r.content.vocabulary import Element, Faction
from kifu_domain.kit import Datum

# By the type of a card: its table, and its row.
TABLES: dict[str, tuple[str, type[Datum]]] = {
    "stronghold": ("strongholds", schema.StrongholdRow),
    "personality": ("personalities", schema.PersonalityRow),
    "holding": ("holdings", schema.HoldingRow),
    "event": ("events", schema.EventRow),
    "follower": ("followers", schema.FollowerRow),
    "item": ("items", schema.ItemRow),
    "spell": ("spells", schema.SpellRow),
    "strategy": ("actions", schema.ActionRow),
    "action": ("actions", schema.ActionRow),
    "kiho": ("actions", schema.ActionRow),
    "ring": ("rings", schema.RingRow),
}
# By a row's field: the card's keys for it, and those that some printings have in their place.
_KEYS = {
    "force": ("force",),
    "chi": ("chi",),
    "cost": ("cost",),
    "focus": ("focus",),
    "personal_honor": ("ph", "personalhonor"),
    "minimum_honor": ("honor", "honorrequirement"),
    "strength": ("strength", "force"),
    "honor": ("startinghonor", "personalhonor"),
}
_NO_TEXT = "No text."
_BREAK, _TAG = re.compile(r"<br\s*/?>|\n", re.I), re.compile(r"</?[a-z][^<>]{0,200}>", re.I)
_SYMBOLS = {":bow:": "Bow", ":favor:": "Favor", ":gstar:": "X Gold"}
_NUMBER = re.compile(r"[+-]?\d{1,4}")
_LEVEL = re.compile(r"(?:\bexperienced|- exp) ?(\d)?(?!\w)", re.I)
# A sentence that asks only for a bow says what a holding gives for any purchase.
_PRODUCES = re.compile(
    r"(?:^|\. |\) )bow(?: this (?:card|holding)| [\w' ]{1,40}?)?(?::| to) (?:to )?"
    r"produce (\d+) gold(?!,? (?:which|that|when|to pay))",
    re.I,
)


class Unusable(Exception):
    """Why a card cannot be a row."""


def text_of(value: Any) -> str:
    """A value with markup as one line of plain text."""
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", re.sub(r"&#\w{12,}", "", str(value)))))
    text = re.sub(r":g(\d+):", r"\1 Gold", text)
    for symbol, words in _SYMBOLS.items():
        text = text.replace(symbol, words)
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    return text.replace("\ufffd", "?")


def texts_of(value: Any) -> list[str]:
    """Most of a card's values are lists, and some exports give a lone one bare."""
    values = value if isinstance(value, list) else [value]
    return [text for each in values if isinstance(each, str | int) and (text := text_of(each))]


class OracleCard:
    """A card as the database has it. `notes` says what its row could not take as it was printed."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields, self.notes = fields, list[str]()
        printings = fields.get("printing")
        self._printings = (
            [p for p in printings if isinstance(p, dict)] if type(printings) is list else []
        )
        self.name = next(iter(texts_of(fields.get("title"))), "")
        self.type = next(iter(texts_of(fields.get("type"))), "").casefold()
        self._keywords = texts_of(fields.get("keywords"))
        marks = texts_of(fields.get("puretexttitle")) + texts_of(fields.get("formattedtitle"))
        marks = [mark.removeprefix(self.name) for mark in marks]
        level = next(filter(None, map(_LEVEL.search, marks or self._keywords)), None)
        self.experience = int(level[1] or 1) if level else 0
        self.title = title_of(self.name, self.experience)

    @property
    def pools(self) -> set[str]:
        """The formats in which it is legal, and the sets in which it was printed."""
        sets = (name for printing in self._printings for name in texts_of(printing.get("set")))
        return {*texts_of(self._fields.get("legality")), *sets}

    def row(self) -> tuple[str, Datum]:
        """Its table and row, or an `Unusable`."""
        if not self.name or not self.type:
            raise Unusable("no title or no type")
        if self.type not in TABLES:
            raise Unusable(f"our rules have no type {self.type[:30].title()}")
        table, kind = TABLES[self.type]
        text = " ".join(texts_of(self._fields.get("text"))) or _NO_TEXT
        if len(text) > limits.TEXT_CHARACTERS:
            self.notes.append(f"text cut to {limits.TEXT_CHARACTERS:,} characters")
            text = f"{text[: limits.TEXT_CHARACTERS - 1]}…"
        values: dict[str, Any] = {"name": self.name, "text": text, "experience": self.experience}
        for field in kind.__struct_fields__:
            if field in _KEYS:
                values[field] = self._figure(field)
        values |= {"effects": (), "feats": (), "traits": self._traits()}
        if table in ("strongholds", "personalities"):
            factions, none = self._factions(), "unaligned" if table == "strongholds" else None
            values |= {"faction": next(iter(factions), none), "other_factions": tuple(factions[1:])}
        if table in ("strongholds", "holdings"):
            values["gold"] = self._gold(text)
        if table == "rings":
            values["element"] = self._element()
        return table, kind(
            **{field: values[field] for field in kind.__struct_fields__ if field in values}
        )

    def _printed(self, *keys: str) -> str:
        """A value of the card, or failing that, of one of its printings."""
        found = texts_of(self._fields.get(keys[0]))
        found += [
            text for each in self._printings for key in keys for text in texts_of(each.get(key))
        ]
        return found[0].replace("−", "-").replace("–", "-") if found else ""

    def _figure(self, field: str) -> int | None:
        printed, is_person = self._printed(*_KEYS[field]), self.type == "personality"
        if _NUMBER.fullmatch(printed):
            if int(printed) < 0 and self.type == "follower":
                self.notes.append("a figure below 0, which counts as 0")
                return 0
            return int(printed)
        if field == "minimum_honor" and printed in ("", "-"):
            return None if is_person else 0
        if not printed and field in ("strength", "honor"):
            raise Unusable("a stronghold with no figures")
        least = 1 if field == "chi" and is_person else 0  # with no chi it would die at once
        if printed not in ("", "-"):
            self.notes.append(
                f"{field.replace('_', ' ')} that the text sets, which counts as {least}"
            )
        return int(number[0]) if (number := _NUMBER.match(printed)) else least

    def _gold(self, text: str) -> int:
        keys = ("production", "cost") if self.type == "stronghold" else ("production",)
        if number := _NUMBER.match(self._printed(*keys)):
            return int(number[0])
        if produces := _PRODUCES.search(text):
            return int(produces[1][:4])
        self.notes.append("no gold that it gives for any purchase")
        return 0

    def _traits(self) -> tuple[str, ...]:
        words = [word for word in self._keywords if not word.casefold().startswith("experienced")]
        words += ["Kiho"] if self.type == "kiho" else []
        return tuple(dict.fromkeys(word[:60] for word in words))[: schema.MOST_TRAITS]

    def _factions(self) -> list[str]:
        found = []
        for printed in texts_of(self._fields.get("clan")):
            word = schema.FACTION_SPELLINGS.get(printed.casefold(), printed.casefold())
            if word not in get_args(Faction):
                self.notes.append(f"the faction {printed[:30]}, which counts as unaligned")
            elif word != "unaligned":
                found.append(word)
        return list(dict.fromkeys(found))[: schema.MOST_FACTIONS]

    def _element(self) -> str:
        words = re.findall(r"\w+", " ".join([self.name, *self._keywords]).casefold())
        if element := next((word for word in words if word in get_args(Element)), None):
            return str(element)
        raise Unusable("a ring of no element")
