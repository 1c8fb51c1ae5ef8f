"""An L5R pack from the Oracle of the Void's JSON. docs/packs/l5r.md says what it takes."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kifu_catalog import games, packs
from kifu_catalog.importers.oracle_cards import OracleCard, Unusable
from kifu_catalog.packs.schema import layout_of
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content.checks import MOST_CARDS
from kifu_domain.games.l5r.content.index import KINDS, Card, Index, cards_of
from kifu_domain.games.l5r.content.schema import Pack
from kifu_domain.kit import Datum, invalid, listed, plain, quoted, replace, suggestion

MOST_BYTES = 256 << 20


class Imported(NamedTuple):
    """A pack, with the titles of the cards that were left out or changed, by the reason."""

    pack: Pack
    cards: int
    left_out: dict[str, list[str]]
    changed: dict[str, list[str]]


def read_cards(path: Path) -> list[OracleCard]:
    """The cards of a file: a JSON list, an object that holds one, or a card to a line."""
    name = plain(str(path))
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise invalid(f"{name} is over the limit of {MOST_BYTES >> 20} MiB.")
    try:
        text = packs.decode_text(data).strip()
        is_lines = text.startswith("{") and text.partition("\n")[0].rstrip().endswith("}")
        found = json.loads(
            f"[{','.join(filter(str.strip, text.split(chr(10))))}]" if is_lines else text
        )
        cards = [OracleCard(each) for each in _cards_in(found)]
    except (ValueError, RecursionError) as error:
        raise invalid(f"{name} is not JSON: {plain(str(error)[:100])}.") from None
    if not cards:
        raise invalid(f"{name} holds no cards: objects with a title and a type.")
    return cards


def _cards_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "title" in value and "type" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _cards_in(inner)


def pool_sizes(cards: Iterable[OracleCard]) -> Counter[str]:
    return Counter(pool for card in cards for pool in card.pools)


def in_pools(cards: Sequence[OracleCard], names: Sequence[str]) -> list[OracleCard]:
    """The cards of some formats or sets, each named whole or by words that only it has."""
    known, wanted = sorted(pool_sizes(cards)), set()
    for name in names:
        found = [pool for pool in known if pool.casefold() == name.strip().casefold()]
        found = found or [pool for pool in known if name.strip().casefold() in pool.casefold()]
        if len(found) != 1:
            could = f"could be {listed(map(quoted, found[:8]), 'or')}."
            problem = could if found else f"is no pool.{suggestion(name, known)}"
            raise invalid(f"{quoted(name[:60])} {problem} --list-pools names them all.")
        wanted.add(found[0])
    return [card for card in cards if card.pools & wanted]


def make_pack(
    cards: Sequence[OracleCard], *, lists: Sequence[str] = (), over_bundled: bool = False
) -> Imported:
    """A pack of the cards, or with `lists`, of those that these deck lists name."""
    left_out: dict[str, list[str]] = defaultdict(list)
    rows: dict[str, tuple[str, Datum, OracleCard]] = {}
    for card in cards:
        try:
            table, row = _checked_row(card)
            first = rows.setdefault(deck_lists.spelling(card.title), (table, row, card))
            if first[1] != row:
                raise Unusable("another card has its title")
        except Unusable as reason:
            left_out[str(reason)].append(card.title)
    if lists:
        whole = Index(_pack_of(rows.values()))
        named = {title for text in lists for title in _named(whole, text)}
        rows = {key: each for key, each in rows.items() if each[2].title in named}
        left_out.clear()
    if not rows:
        raise invalid("No card is left to make a pack of.")
    pack = _laid_over_bundled(_pack_of(rows.values())) if over_bundled else _pack_of(rows.values())
    if (count := packs.count_cards(pack) - len(pack.decks)) > MOST_CARDS:
        raise invalid(
            f"That is {count:,} cards, and a pack holds {MOST_CARDS:,} at most."
            " Narrow it with --pool; --list-pools names them."
        )
    packs.check(RULES, pack)
    changed = defaultdict(list)
    for _, _, card in rows.values():
        for note in dict.fromkeys(card.notes):
            changed[note].append(card.title)
    return Imported(pack, len(rows), dict(left_out), dict(changed))


def _checked_row(card: OracleCard) -> tuple[str, Datum]:
    table, row = card.row()
    layout = layout_of(RULES)
    assert layout is not None
    for field in layout.tables[table].fields.values():
        if any(field.cell_type.faults(getattr(row, field.name))):
            raise Unusable(f"its {field.name.replace('_', ' ')} is beyond a pack's limits")
    if not deck_lists.is_writable(Card(card.name, "", experience=card.experience)):
        raise Unusable("a deck list could not name it")
    return table, row


def _pack_of(rows: Iterable[tuple[str, Datum, OracleCard]]) -> Pack:
    tables: dict[str, Any] = {table: [] for table in Pack.__struct_fields__}
    for table, row, _ in sorted(rows, key=lambda each: each[2].title):
        tables[table].append(row)
    return Pack(**{table: tuple(rows) for table, rows in tables.items()})


def _named(index: Index, text: str) -> Iterable[str]:
    listing = deck_lists.read(index, text)
    if unread := [fault for fault in listing.faults if not fault.endswith(")")]:
        raise invalid("\n".join(["A deck list names cards that cannot be imported.", *unread[:10]]))
    return listing.cards


def _laid_over_bundled(own: Pack) -> Pack:
    """The bundled pack with these cards added, in place of any of the same title."""
    bundled = games.content_of(RULES)
    assert isinstance(bundled, Pack)
    taken = {deck_lists.spelling(card.title) for *_, card in cards_of(own)}
    kept = defaultdict(list)
    for table, number, card in cards_of(bundled):
        if deck_lists.spelling(card.title) not in taken:
            kept[table].append(getattr(bundled, table)[number])
    pack = replace(own, **{table: (*kept[table], *getattr(own, table)) for table in KINDS})
    index = Index(pack)
    return replace(
        pack, decks=tuple(d for d in bundled.decks if not deck_lists.read_row(index, d).faults)
    )
