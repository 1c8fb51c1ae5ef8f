"""Decoding and cleaning up text that editors and spreadsheets saved."""

import codecs
import re
import unicodedata

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),  # first, as one begins like UTF-16's
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_TYPESET = str.maketrans("“”„‟‘’‚‛−", "\"\"\"\"''''-", _INVISIBLE)
_WORD_BREAKS = re.compile(r"[\s_-]+")


def decode_text(data: bytes, legacy: str = "cp1252") -> str:
    r"""The text of a file in UTF-8, -16 or -32, or else in a legacy encoding, with `\n` line ends.

    It never fails: what cannot be decoded becomes U+FFFD.

    >>> decode_text("Café\r\n".encode("utf-16")), decode_text(b"Caf\xe9")
    ('Café\n', 'Café')
    """
    if wide := _wide_encoding(data):
        text = data.decode(wide, "replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            # A file that two programs wrote to can have lines of both kinds.
            lines = data.splitlines(keepends=True)
            text = "".join(_decode_line(line, legacy) for line in lines)
    return text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding
    # UTF-16 with no mark shows itself by a zero in every other byte of its Latin letters.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) * 8 > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _decode_line(line: bytes, legacy: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(legacy, "replace")


def without_typography(text: str) -> str:
    """Text without the curly quotes and invisible marks that editors put in."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_TYPESET))


def tidy(text: str) -> str:
    """Text without typography, on one line, with single ordinary spaces."""
    return " ".join(without_typography(text).split())


def normalized(word: str) -> str:
    """A keyword without its case, spaces, hyphens and underscores.

    >>> normalized("Victory points") == normalized("victory_points") == normalized("VictoryPoints")
    True
    """
    return _WORD_BREAKS.sub("", unicodedata.normalize("NFKC", word)).casefold()
