"""Install kifu from a wheel and from a git URL, and use it outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = (sys.executable, "-m", "uv", "--quiet")
PACKAGES = (
    "proto/kifu",
    "domain/kifu_domain",
    "domain/kifu_catalog",
    "domain/kifu_sim",
    "replays/kifu_replays",
    "service/kifu_service",
)


def run(*command: str | Path, folder: Path, **variables: str) -> str:
    environment = os.environ | {"KIFU_HOME": str(folder / "home")} | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def check_contents(wheel: Path) -> None:
    """The wheel has every file of the packages: the packs, the .proto files and py.typed too."""
    with zipfile.ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    tracked = run("git", "ls-files", *PACKAGES, folder=ROOT).splitlines()
    if missing := {path.partition("/")[2] for path in tracked} - shipped:
        sys.exit(f"The wheel lacks {sorted(missing)}.")


def install(folder: Path, *requirements: str | Path) -> Path:
    folder.mkdir()
    run(*UV, "venv", "--python", sys.executable, "venv", folder=folder)
    run(*UV, "pip", "install", "--python", "venv", *requirements, folder=folder)
    return folder / "venv" / "bin" / "kifu"


def use(kifu: Path, folder: Path, games: list[str]) -> None:
    print(run(kifu, "--version", folder=folder).strip(), "in", folder.name)
    typing = {"_KIFU_COMPLETE": "complete_bash", "COMP_WORDS": "kifu ver", "COMP_CWORD": "1"}
    if run(kifu, folder=folder, **typing).split() != ["verify"]:
        sys.exit("Shell completion does not work.")
    for game in games:
        run(kifu, "demo", game, "--players", "2", folder=folder)
        run(kifu, "replay", "demo.kifu", "--html", "demo.html", folder=folder)
        print(f"  {game}:", run(kifu, "verify", "demo.kifu", folder=folder).splitlines()[0])


def games_of(kifu: Path, folder: Path) -> list[str]:
    listed = json.loads(run(kifu, "rules", "--json", folder=folder))
    return [game["name"] for game in listed["games"]]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        lowest, cloned = Path(scratch, "wheel-with-lowest-bounds"), Path(scratch, "git-url")
        run(*UV, "build", "--wheel", "--out-dir", scratch, folder=ROOT)
        (wheel,) = Path(scratch).glob("*.whl")
        check_contents(wheel)
        # Naming pyproject.toml makes its dependencies direct ones, which are what is held low.
        bounds = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
        kifu = install(lowest, wheel, *bounds)
        use(kifu, lowest, games_of(kifu, lowest))
        pins = ("-c", ROOT / ".ci" / "constraints.txt")
        kifu = install(cloned, f"kifu @ git+{ROOT.as_uri()}", ROOT / "examples" / "bluff", *pins)
        games = games_of(kifu, cloned)
        if "bluff" not in games:
            sys.exit("The game from another package was not found.")
        use(kifu, cloned, games)


if __name__ == "__main__":
    main()
