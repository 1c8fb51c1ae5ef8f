"""Invented cards in the form of the Oracle of the Void's JSON."""

import json


def card(title, kind, pool="First Age", **fields):
    values = {key: value if isinstance(value, list) else [value] for key, value in fields.items()}
    printing = [{"set": [f"{pool} Starter"]}]
    return {"title": [title], "type": [kind], "legality": [pool], "printing": printing, **values}


def person(title, **fields):
    usual = {"force": "2", "chi": "2", "cost": "4", "ph": "1", "honor": "-", "clan": "Mantis"}
    return card(title, "Personality", **usual | fields)


HARBOR = card(
    "Gull Harbor", "Stronghold", clan="Mantis", strength="7", production="4", startinghonor="2"
)
CARDS = [
    HARBOR,
    *(person(f"Deckhand {letter}", text="<b>Open:</b> Gain 1 Honor.") for letter in "ABCDE"),
    *(
        card(f"Reef {letter}", "Holding", cost="2", text="<b>:bow::</b> Produce 2 Gold.")
        for letter in "ABCDE"
    ),
    *(
        card(f"Squall {letter}", "Strategy", focus="2", cost="1", text="<b>Open:</b> Draw a card.")
        for letter in "ABCDEFGHIJ"
    ),
]
DECK_LIST = "1 Gull Harbor (1)\n" + "".join(f"3 {each['title'][0]}\n" for each in CARDS[1:])


def saved(path, cards=CARDS):
    path.write_text(json.dumps(cards))
    return path
