"""A process that checks signatures. It answers each on its input with one byte, 1 if it is true."""

import os
import struct
import sys

from kifu import proofs

HEADER = struct.Struct("<32s64sI")  # a key, a signature, and the length of the message that follows


def main() -> None:
    read = sys.stdin.buffer.read
    while len(header := read(HEADER.size)) == HEADER.size:
        key, signature, size = HEADER.unpack(header)
        os.write(1, bytes([proofs.signed_by(key, signature, read(size))]))


if __name__ == "__main__":
    main()
