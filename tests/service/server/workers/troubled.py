"""A plug-in game whose moves can run away, and whose bot thinks until a file appears."""

import os
import time
from collections import Counter
from pathlib import Path

from kifu_domain import kit
from kifu_domain.bots import Bot

STATE = kit.State()
TOTAL: "kit.Var[None, int]" = STATE.var("total", 0, kit.PUBLIC)
PILE = STATE.zone("pile", kit.PUBLIC)
PASS, ADD, LOOP, SWELL, BRANCH = range(5)


class Pick(kit.Move, frozen=True):
    what: int

    def label(self, t):
        return f"Pick {self.what}"


class TroubledView(kit.View, frozen=True):
    total: int


class Trouble(kit.Task, frozen=True):
    what: int

    def run(self, t):
        if self.what == SWELL:
            t.place(PILE, None, *range(100))
        t.then(*[self] * (1000 if self.what == BRANCH else 1))


class WhatToPick(kit.Question, frozen=True):
    clause, kind, answers = "T-1", "pick", (Pick,)

    def moves(self, t, seat):
        return [Pick(what) for what in range(5)]

    def answer(self, t, seat, move):
        if move.what > ADD:
            t.then(Trouble(move.what))
        else:
            t.add(TOTAL, None, move.what)
            t.ask(1 - seat, WhatToPick())


class Thinker(Bot):
    thinks = True

    def choose(self, prompt):
        folder = Path(os.environ["THOUGHTS"])
        (folder / f"{prompt.id}.{os.getpid()}.begun").touch()
        while not (told := list(folder.glob(f"{prompt.id}=*"))):
            time.sleep(0.005)
        return Pick(int(told[0].name.partition("=")[2]))


class Troubled(kit.Rules):
    name, title, summary = "troubled", "Troubled", "Two seats pick in turn, without end."
    seat_counts, state = range(2, 3), STATE
    package = __name__

    def start(self, t):
        t.ask(0, WhatToPick())

    def view(self, t):
        return TroubledView(t.value(TOTAL))

    def scores(self, t):
        return [t.value(TOTAL), 0]

    def census(self, t):
        return Counter()

    def smart_bot(self, seed):
        return Thinker(seed)


RULES = Troubled()
