"""Bots by name: the built-in ones, and a user's own as `module:Class`."""

import importlib
import inspect
import os
import sys
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeGuard

from kifu_domain.bots import Bot, RandomBot
from kifu_domain.bots.characters import CHARACTERS, character
from kifu_domain.bots.expert import Expert
from kifu_domain.kit import Rules, invalid, listed, plain, quoted, suggestion

# A server runs only these, since any other name is code to import.
BUILT_IN = ("random", "smart", "expert", *CHARACTERS)
MOST_SECONDS = 60


def load_bot(spec: str, rules: Rules, seed: int | None = None) -> Bot:
    """A new bot for one seat of one game, or a `Refusal` that says why there is none."""
    if ":" in spec:
        return _construct(spec, _class_of(spec), seed)
    name = spec.strip().lower()
    if name == "random":
        return RandomBot(seed)
    if name == "smart":
        return rules.smart_bot(seed)
    if name == "expert":
        return Expert(seed)
    if name.startswith("expert@"):
        return Expert(seed, seconds=_seconds(name.removeprefix("expert@")))
    if name in CHARACTERS:
        return character(name, rules.smart_bot(seed), seed)
    known = f"the bots are {listed(BUILT_IN)}, or your own as module:Class"
    raise invalid(f"There is no bot {quoted(spec[:60])}; {known}.{suggestion(spec, BUILT_IN)}")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) <= MOST_SECONDS:
            return seconds
    limits = f"a number of seconds above 0 and up to {MOST_SECONDS}, as in expert@0.5"
    raise invalid(f"The expert's time for a move is {limits}, not {quoted(text[:20])}.")


def describe_error(error: BaseException) -> str:
    """An exception from a user's code on one line, with the place that raised it."""
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not _is_ours(frame.filename)]
    if frames and not isinstance(error, SyntaxError):
        frame = (own or frames)[-1]
        text += f" ({Path(frame.filename).name}, line {frame.lineno})"
    return plain(text)


def _is_ours(filename: str) -> bool:
    packages = {"kifu_domain", "kifu_catalog", "kifu_sim", "kifu_replays", "importlib"}
    library = os.path.dirname(os.__file__)
    return filename.startswith(("<", library)) or not packages.isdisjoint(Path(filename).parts)


@cache
def _class_of(spec: str) -> type[Bot]:
    module_name, _, class_name = spec.strip().rpartition(":")
    module_name = module_name.removesuffix(".py").removeprefix("./").replace("/", ".")
    if not all(part.isidentifier() for part in module_name.split(".")) or not class_name:
        raise invalid(f"A bot of your own is named module:Class, not {quoted(spec[:60])}.")
    # An installed command, unlike `python -m`, does not look in the current folder.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            near = suggestion(module_name, (path.stem for path in Path.cwd().glob("*.py")))
            problem = f"There is no module {module_name}, in this folder or installed.{near}"
        else:
            problem = f"Importing {module_name} raised {describe_error(error)}."
        raise invalid(problem) from error
    kind = getattr(module, class_name, None)
    if kind is None:
        bots = [name for name, each in vars(module).items() if _is_bot(each) and each is not Bot]
        hint = f" Its bots are {listed(bots)}." if bots else ""
        raise invalid(f"The module {module_name} has no class {quoted(class_name[:60])}.{hint}")
    if not _is_bot(kind):
        raise invalid(f"{plain(spec)} is not a subclass of kifu_domain.bots.Bot.")
    if kind.choose is Bot.choose:
        raise invalid(f"{plain(spec)} needs a method choose(self, prompt) that returns a move.")
    return kind


def _is_bot(kind: object) -> TypeGuard[type[Bot]]:
    return isinstance(kind, type) and issubclass(kind, Bot)


def _construct(spec: str, kind: type[Bot], seed: int | None) -> Bot:
    try:
        if inspect.signature(kind).parameters:
            return kind(seed)
        bot = kind()
    except Exception as error:
        raise invalid(f"Making a {plain(spec)} raised {describe_error(error)}.") from error
    Bot.__init__(bot, seed)  # its own `__init__` takes no seed, and games must still repeat
    return bot
