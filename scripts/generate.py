"""Generate the Python code and stubs of the .proto files; with --check, only compare."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROTO = Path(__file__).resolve().parent.parent / "proto"
GENERATED = "kifu/v1/*_pb2*.py*"


def generate(into: Path) -> None:
    tools = Path(sysconfig.get_path("scripts"))
    sources = sorted(PROTO.glob("kifu/v1/*.proto"))
    services = [source for source in sources if "\nservice " in source.read_text()]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTO}"]
    protoc += [f"--plugin={tools / name}" for name in ("protoc-gen-mypy", "protoc-gen-mypy_grpc")]
    messages = [f"--python_out={into}", f"--mypy_out=quiet:{into}"]
    subprocess.run([*protoc, *messages, *sources], check=True)
    if services:
        stubs = [f"--grpc_python_out={into}", f"--mypy_grpc_out=quiet:{into}"]
        subprocess.run([*protoc, *stubs, *services], check=True)


def contents(root: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in root.glob(GENERATED)}


def main() -> int:
    if "--check" not in sys.argv:
        generate(PROTO)
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh, kept = contents(Path(scratch)), contents(PROTO)
    stale = sorted(name for name in fresh | kept if fresh.get(name) != kept.get(name))
    if stale:
        print(f"Out of date: {', '.join(stale)}. Run scripts/generate.py.", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
