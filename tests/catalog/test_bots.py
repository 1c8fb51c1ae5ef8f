import sys

import pytest

import bluff
from kifu_catalog import bots
from kifu_catalog.bots import BUILT_IN, load_bot
from kifu_domain.bots import RandomBot
from kifu_domain.kit import Refusal
from kifu_sim.playout import Playout

OWN = """
from kifu_domain.bots import Bot

class Bold(Bot):
    def choose(self, prompt):
        return prompt.moves[-1]

class Seedless(Bold):
    def __init__(self):
        self.mood = "calm"

class Idle(Bot):
    pass

class Stranger:
    pass
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    (tmp_path / "ownbots.py").write_text(OWN)
    (tmp_path / "unsound.py").write_text("\n1 / 0\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("ownbots", None)
    bots._class_of.cache_clear()


@pytest.mark.parametrize("name", [*BUILT_IN, "ownbots:Bold", "./ownbots.py:Seedless"])
def test_a_named_bot_plays_the_same_game_from_the_same_seed(name):
    def actions():
        play = Playout(bluff.RULES, None, [load_bot(name, bluff.RULES, s) for s in range(3)], 7)
        return [step.action for step in play.steps()]

    assert actions() == actions()
    assert sum(isinstance(action, bluff.Bid) for action in actions()) == 9


def test_names_lead_to_their_bots():
    assert type(load_bot(" Random", bluff.RULES)) is RandomBot
    assert type(load_bot("smart", bluff.RULES)) is bluff.Thrifty


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("smrat", "Did you mean smart?"),
        ("ownbot:Bold", "no module ownbot, in this folder or installed. Did you mean ownbots?"),
        ("ownbots:Bald", "Its bots are Bold, Seedless and Idle."),
        ("ownbots:Stranger", "is not a subclass"),
        ("ownbots:Idle", "needs a method choose"),
        ("unsound:Bot", "raised ZeroDivisionError: division by zero (unsound.py, line 2)."),
        ("ownbots:", "is named module:Class"),
    ],
)
def test_a_bot_that_cannot_be_had_is_refused_with_the_cause(spec, message):
    with pytest.raises(Refusal) as raised:
        load_bot(spec, bluff.RULES)
    assert message in str(raised.value)
