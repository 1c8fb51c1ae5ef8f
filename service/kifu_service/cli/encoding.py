"""Refusing arguments that are not UTF-8, before a command does anything with them."""

import os
from functools import wraps
from typing import Any

from kifu.errors import KifuError

_NEW_DATABASES = ("db", "target")  # texts that can name a file which is not there yet


def refuse_bad_text(command: Any) -> None:
    """Make a command and its subcommands check their texts. A file's name can be any bytes."""
    for subcommand in getattr(command, "commands", {}).values():
        refuse_bad_text(subcommand)
    if (run := command.callback) is None:
        return

    @wraps(run)
    def checked(**values: Any) -> Any:
        for parameter in command.params:
            value = values.get(parameter.name)
            for each in value if isinstance(value, list | tuple) else [value]:
                if isinstance(each, str) and not (_is_utf8(each) or _is_file(parameter.name, each)):
                    flag = parameter.opts[0]
                    what = flag if flag.startswith("-") else parameter.metavar or flag.upper()
                    advice = "Check the encoding of your terminal or script."
                    raise KifuError(f"The value of {what} is not UTF-8 text. {advice}", "INVALID")
        return run(**values)

    command.callback = checked


def _is_utf8(text: str) -> bool:
    return not any("\ud800" <= letter <= "\udfff" for letter in text)


def _is_file(parameter: str, text: str) -> bool:
    return os.path.exists(text) or (parameter in _NEW_DATABASES and "://" not in text)
