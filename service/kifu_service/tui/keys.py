"""A player's keys, which come on top of the viewer's."""

from kifu_replays.viewer import keys
from kifu_replays.viewer.keys import Key
from kifu_service.tui.watch_app import PLAYERS_KEY

PLAYING = (
    Key("↓ ↑", "choose a move", {"down": "cursor(1)", "up": "cursor(-1)"}),
    Key("1 2 3…", "choose one by number", {str(digit): f"digit('{digit}')" for digit in range(10)}),
    Key("Enter", "play it", {"enter": "play"}),
    Key("Space", "tick an item, or autoplay", {"space": "tick"}),
    Key("f", "find a move by its words", {"f": "find_move"}),
    Key("u", "all since your last move", {"u": "news"}),
    Key("w", "write to the table or a seat", {"w": "talk"}),
    Key("o", "make an offer", {"o": "offer"}),
    Key("a", "answer or withdraw an offer", {"a": "offers"}),
    Key("p", "pay, release, betray", {"p": "promises"}),
    Key("m", "menu: orders, resign…", {"m": "menu"}),
)
_RESHOWN = {"↓ ↑": "j k"}  # the arrows choose moves here
KEYS = (
    *PLAYING,
    PLAYERS_KEY,
    *(
        key._replace(shown=_RESHOWN.get(key.shown, key.shown))
        for key in keys.KEYS
        if key.shown != "Space"
    ),
)
HINTS = (
    ("↑↓ Enter", "play"),
    ("w", "talk"),
    ("o", "offer"),
    ("m", "menu"),
    ("c", "card"),
    ("u", "news"),
    ("←", "back"),
    ("z", "zoom"),
    ("f", "find move"),
    ("a", "answer"),
    ("p", "promises"),
    ("i", "players"),
    ("s", "score"),
    ("?", "keys"),
    ("q", "quit"),
)
