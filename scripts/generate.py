"""Generate the code, stubs and reference of the .proto files; with --check, only compare."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from reference import pages

ROOT = Path(__file__).resolve().parent.parent
GENERATED = ("proto/kifu/v1/*_pb2*.py*", "docs/api/*.md")


def generate(root: Path) -> None:
    code, docs = root / "proto", root / "docs" / "api"
    for folder in (code, docs):
        folder.mkdir(parents=True, exist_ok=True)
    tools = Path(sysconfig.get_path("scripts"))
    sources = sorted(ROOT.glob("proto/kifu/v1/*.proto"))
    services = [source for source in sources if "\nservice " in source.read_text()]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}"]
    protoc += [f"--plugin={tools / name}" for name in ("protoc-gen-mypy", "protoc-gen-mypy_grpc")]
    with tempfile.TemporaryDirectory() as scratch:
        described = Path(scratch, "descriptors")
        messages = [f"--python_out={code}", f"--mypy_out=quiet:{code}"]
        messages += ["--include_source_info", f"--descriptor_set_out={described}"]
        subprocess.run([*protoc, *messages, *sources], check=True)
        for name, page in pages(FileDescriptorSet.FromString(described.read_bytes()).file).items():
            (docs / name).write_text(page, "utf-8")
    stubs = [f"--grpc_python_out={code}", f"--mypy_grpc_out=quiet:{code}"]
    subprocess.run([*protoc, *stubs, *services], check=True)


def contents(root: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for pattern in GENERATED for path in root.glob(pattern)}


def main() -> int:
    if "--check" not in sys.argv:
        generate(ROOT)
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh, kept = contents(Path(scratch)), contents(ROOT)
    stale = sorted(name for name in fresh | kept if fresh.get(name) != kept.get(name))
    if stale:
        print(f"Out of date: {', '.join(stale)}. Run scripts/generate.py.", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
