"""Writing the records of simulated games."""

import secrets
from base64 import b32encode
from collections.abc import Sequence
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu_domain.engine.referee import Referee
from kifu_domain.kit.step import Step
from kifu_replays.record import Chain, RecordError, seal_record


class RecordFolder:
    """A simulation's `recorder`. It seals each record with a key that is made for this run."""

    def __init__(self, folder: Path, game: str, count: int) -> None:
        self._folder, self._game = folder, game
        self._key = Ed25519PrivateKey.generate().private_bytes_raw()
        folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.glob(f"{game}-*.kifu")):
            number = path.stem.rpartition("-")[2]
            if number.isdecimal() and int(number) <= count and path == self.path(int(number) - 1):
                raise RecordError(f"{path} exists already. Choose another folder.")

    def path(self, number: int) -> Path:
        return self._folder / f"{self._game}-{number + 1:06}.kifu"

    def __call__(self, number: int, referee: Referee, steps: Sequence[Step]) -> None:
        t, game_id = referee.table, b32encode(secrets.token_bytes(10)).decode().lower()
        chain = Chain.start(game_id, t.rules, len(t.seats))
        encoded = [chain.add(step)[0].encode() for step in steps]
        key = Ed25519PrivateKey.from_private_bytes(self._key)
        seal_record(game_id, encoded, key, secret=referee.secret).write(self.path(number))
