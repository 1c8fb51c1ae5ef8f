"""The words of a typed deal, with contractions, chat spelling and number words written out."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_INVISIBLE = "\u200b-\u200f\u2060\u2066-\u2069\ufeff"
_QUOTATION = r""""(?:[^"\\]|\\.)*"|["“][^"”]*["”]|„[^“”]*[“”]|«[^»]*»|(?<![\w.])['‘].*?['’](?!\w)"""
_WORD = re.compile(
    rf"""(?P<quotation>{_QUOTATION})
    | [<>!]= | [-=]> | w/(?!o)
    | \d+[.,]\d+ | \d+(?:st|nd|rd|th)\b | \d+
    | (?:r|rd)(?=\d+\b)
    | [^\W_](?:[^\W_]|[{_INVISIBLE}]|['’`](?=[^\W_]))*
    | (?<!\w)-(?=\d) | (?<=\s)-+(?=\s)  # a minus sign or a dash, where a hyphen is a space
    | [^\s_\-{_INVISIBLE}]""",
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"""\\(["\\nrt]|x[0-9a-f]{2}|u[0-9a-f]{4})""")
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split())},
    **dict.fromkeys(("won't", "wont", "shan't"), "will not"),
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("u", "ya", "yah", "ye", "yu"), "you"),
    **dict.fromkeys(("ull", "youll", "u'll"), "you will"),
    **dict.fromkeys(("ill", "imma", "ima", "i'ma"), "i will"),
    **dict.fromkeys(("pls", "plz", "plse", "kindly"), "please"),
    **dict.fromkeys(("&", "+", "n"), "and"),
    **dict.fromkeys(("rd", "rnd", "r"), "round"),
    **dict.fromkeys(("til", "till", "untill"), "until"),
    **dict.fromkeys(("—", "–", "…"), ","),
    **dict.fromkeys(("->", "=>", "→"), "then"),
    **dict.fromkeys(("vs", "versus"), "against"),
    **dict.fromkeys(("pts", "vp", "vps"), "points"),
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "would", "must", "is", "are")},
    "im": "i am",
    "id": "i would",
    "youre": "you are",
    "let's": "let us",
    "ain't": "am not",
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "have to",
    "outta": "out of",
    "gimme": "give me",
    "lemme": "let me",
    "ur": "your",
    "yer": "your",
    "urs": "yours",
    "thru": "through",
    "nxt": "next",
    "atk": "attack",
    "w/": "with",
    "w": "with",
    "em": "them",
    "eachother": "each other",
    "noone": "nobody",
    "favour": "favor",
    "defence": "defense",
    "thx": "thanks",
    "ty": "thanks",
    "k": "ok",
    "okay": "ok",
    "rn": "now",
    "bout": "about",
    "towards": "toward",
    "afterward": "afterwards",
    "upfront": "up front",
    "whilst": "while",
}
_IRREGULAR = {
    **dict.fromkeys(("am", "is", "are", "was", "were", "being", "been", "'s"), "be"),
    **dict.fromkeys(("goes", "going", "went"), "go"),
    **dict.fromkeys(("does", "doing", "did"), "do"),
    "has": "have",
    "paid": "pay",
    "gave": "give",
    "took": "take",
    "got": "get",
    "won": "win",
    "lost": "lose",
    "left": "leave",
    "kept": "keep",
    "bought": "buy",
    "fought": "fight",
    "withdrew": "withdraw",
    "lent": "lend",
    "sat": "sit",
    "stood": "stand",
}
_SUFFIXES = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("d", ""))
_UNINFLECTED = frozenset(("yours", "ours", "hers", "theirs", "its", "thing", "this", "wind"))


class Word(NamedTuple):
    """A word, sign or quotation, with the plain forms that it may be of and its place."""

    text: str
    forms: frozenset[str]
    start: int
    end: int
    quotation: str | None = None


def words_of(text: str) -> list[Word]:
    """The words of a text.

    >>> [word.text for word in words_of("I won't pay u two")]
    ['i', 'will', 'not', 'pay', 'you', '2']
    """
    words = []
    for found in _WORD.finditer(text):
        if found["quotation"]:
            words.append(Word('"', frozenset(), *found.span(), _unquoted(found[0])))
        else:
            words += [Word(each, _forms(each), *found.span()) for each in _written_out(found[0])]
    return words


@lru_cache(maxsize=16384)
def spelling(phrase: str) -> tuple[str, ...]:
    return tuple(word.text for word in words_of(phrase))


def _unquoted(quotation: str) -> str:
    inner = re.sub("[\u2068\u2069]", "", quotation[1:-1])
    if quotation[0] != '"':
        return inner
    return _ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), inner)


def _written_out(typed: str) -> list[str]:
    word = unicodedata.normalize("NFKC", typed) if typed[0].isalpha() else typed
    word = re.sub("[’`]", "'", re.sub(f"[{_INVISIBLE}]", "", word)).casefold()
    if word in _SPELLINGS:
        return _SPELLINGS[word].split()
    if not word.strip("-"):
        return ["-"]
    for ending, meaning in (*_ENDINGS.items(), ("'s", "'s")):
        if word.endswith(ending) and word != ending:
            return [word.removesuffix(ending), meaning]
    return [word]


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    forms = {word, _IRREGULAR.get(word, word)}
    for suffix, plain in () if word in _UNINFLECTED else _SUFFIXES:
        stem = word.removesuffix(suffix)
        if stem == word or len(stem + plain) < 3 or (suffix == "d" and stem[-1] != "e"):
            continue
        forms.add(stem + plain)
        if suffix in ("ing", "ed") and stem[-1] == stem[-2]:
            forms.add(stem[:-1])
    return frozenset(forms)
