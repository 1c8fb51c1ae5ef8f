"""The generator, against the formulas of docs/record.md, written out here."""

from collections import Counter
from hashlib import sha256
from itertools import count

from kifu_domain.kit import chance
from tests.domain.kit import tiny

SECRET, SHARES = b"s" * 32, [b"a" * 32, b"b" * 32]


def hashed(*pieces):
    return sha256(b"".join(pieces)).digest()


def u64(number):
    return number.to_bytes(8, "big")


def test_commitments_secrets_and_keys_are_as_documented():
    assert chance.commitment(SECRET) == hashed(b"kifu/commit/v1", SECRET)
    assert chance.fixed_secret(258) == hashed(b"kifu/fixed/v1", u64(258))
    assert chance.seed_key(SECRET, SHARES) == hashed(b"kifu/seed/v1", SECRET, *SHARES)


def test_rolls_and_shuffles_share_one_count_as_documented():
    t, counts = tiny.new_table(), count()

    def draw(below):
        return int.from_bytes(hashed(t.key, u64(next(counts))), "big") % below

    for size in (10, 0, 1, 2, 52):
        assert t.roll(1000) == draw(1000)
        order = list(range(size))
        for place in reversed(range(1, size)):
            other = draw(place + 1)
            order[place], order[other] = order[other], order[place]
        assert t.shuffled(range(size)) == order


def test_every_order_is_about_as_likely():
    t = tiny.new_table()
    orders = Counter(tuple(t.shuffled("abc")) for _ in range(3000))
    assert len(orders) == 6
    assert all(420 < times < 580 for times in orders.values())
