"""Makes .venv, with `gpumath` running from this checkout. Arguments name extras of pyproject.toml.

Packages that this Python already has are used as they are, so pip and the network are needed only
for those that are missing or too old.
"""

import compileall
import re
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
MISSING_TOOL = 3


def write_if_changed(path: Path, text: str) -> None:
    """Leaves an equal file alone, so that Ninja sees no change."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def requirements(extras: Sequence[str]) -> list[str]:
    """What pyproject.toml asks for."""
    import tomllib  # after the check of Python's version

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(line for extra in extras for line in optional[extra])]


def is_met(requirement: str, folders: list[str]) -> bool:
    """Whether the first copy in `folders` is as new as a `name>=version` asks."""
    name, _, least = requirement.partition(",")[0].partition(">=")
    for found in metadata.distributions(name=name, path=folders):
        have, need = ([int(n) for n in re.findall(r"\d+", v)] for v in (found.version, least))
        return have >= need
    return False


def main(extras: Sequence[str]) -> int:
    """Returns the exit code."""
    if sys.hexversion < 0x030B0000:
        print("run: gpumath needs Python 3.11 or later as python3", file=sys.stderr)
        return MISSING_TOOL
    own = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))
    if not PYTHON.exists() or not own.is_dir():
        venv.create(VENV, clear=True, symlinks=True)
    outer = [folder for folder in sys.path if folder.endswith("-packages") and Path(folder) != own]
    write_if_changed(own / "outer.pth", "\n".join(outer) + "\n")
    write_if_changed(own / "gpumath.pth", f"{ROOT / 'gen'}\n")

    if missing := [line for line in requirements(extras) if not is_met(line, [str(own), *outer])]:
        print("run: installing", *missing, file=sys.stderr)
        if not (own / "pip").is_dir():
            venv.create(VENV, symlinks=True, with_pip=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*pip, *missing], check=False).returncode:
            print("run: pip cannot install them; is the network there?", file=sys.stderr)
            return MISSING_TOOL

    command = VENV / "bin" / "gpumath"
    write_if_changed(command, f'#!/bin/sh\nexec "{PYTHON}" -P -m gpumath "$@"\n')
    command.chmod(0o755)
    compileall.compile_dir(ROOT / "gen", quiet=1)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
