"""Where the built-in files are, in a checkout or in an installed package."""

import functools
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent.parent

SPECS = ROOT / "specs"
TEMPLATES = ROOT / "templates"
VERIFIER = ROOT / "gen" / "verify"
BENCH = ROOT / "gen" / "bench"
SYNTHESIZER = ROOT / "gen" / "synth"
EVIDENCE = ROOT / "out" / "evidence"
INCLUDE = ROOT / "out" / "include"
PYTHON = ROOT / "out" / "python"


def cache() -> Path:
    """The folder for what can be built again."""
    if chosen := os.environ.get("GPUMATH_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gpumath"


def shown(path: Path) -> str:
    """A path for a message: relative where it lies below the working folder."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except ValueError:
        return str(path)


def sdks() -> Path:
    """The folder that `sdk install` installs into."""
    return cache() / "sdks"


@functools.cache
def is_built_in(file: str) -> bool:
    """Whether the file of some place is one of the built-in specs."""
    return Path(file).resolve().is_relative_to(SPECS)
