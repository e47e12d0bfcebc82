"""Fixtures that use gpumath as its users do."""

import json
import signal
import textwrap
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pytest

from gpumath.commands.main import main
from gpumath.model.library import select
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import Project
from support import ROOT

# What `--quick` runs, apart from the tests in these files that need another program.
QUICK = {
    *("activations", "amd_chips", "audit", "bad_input", "complex_and_bessel", "data_files"),
    *("drift", "evidence", "fingerprints", "generate", "own_library", "planted_faults"),
    *("small_floats", "spellings", "tables"),
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="short tests, without a device compiler")
    parser.addoption("--whole", action="store_true", help="every test, with every function")


def pytest_collection_modifyitems(config, items):
    def is_quick(item):
        return item.path.stem.removeprefix("test_") in QUICK and not item.get_closest_marker(
            "skipif"
        )

    for item in items:
        if item.get_closest_marker("whole") and not config.getoption("whole"):
            item.add_marker(pytest.mark.skip(reason="only in `./run whole`"))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def results(self):
        return {row["function"]: row for row in self.json["results"]}

    def skip_if_a_tool_is_missing(self):
        if self.code == 3:
            pytest.skip(self.err.strip())


@pytest.fixture(autouse=True)
def _outside_github(monkeypatch):
    for variable in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def gpumath(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    handler = signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments], prog_name="gpumath")
        return Ran(ended.value.code or 0, *capsys.readouterr())

    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture(scope="session")
def chosen(request):
    """Picks the built-in functions for a slow test on a platform, among those that `names` pick.

    They are all whose present code has no recorded run there, and of the others one from every
    fourth spec entry of each family.
    """
    evidence = open_workspace(Project(out=ROOT / "out")).evidence

    def is_proven(name, platform):
        runs = (evidence.passed_on(name), *(own.on for own in evidence.stale_runs.get(name, ())))
        current, *stale = (any(own.target.platform.name == platform for own in on) for on in runs)
        return current and not any(stale)

    def choose(platform, *names):
        target = next(
            t for t in evidence.library.catalog.targets[::-1] if t.platform.name == platform
        )
        functions = select(evidence.library.public(), names, "gm")
        picked = []
        for _, family in groupby(functions, lambda own: own.family):
            for turn, (_, run) in enumerate(groupby(family, lambda own: own.entry)):
                own = [function.symbol for function in run if function.choose(target)]
                picked += [
                    name
                    for i, name in enumerate(own)
                    if request.config.getoption("whole")
                    or (turn % 4 == 0 and i == turn // 4 % len(own))
                    or not is_proven(name, platform)
                ]
        assert len(picked) >= 40
        return picked

    return choose


@pytest.fixture
def spec(tmp_path):
    """Writes specs/mine.yaml with these functions, whose first line is line 5."""

    def write(functions, family="mine", more=""):
        path = tmp_path / "specs" / f"{family}.yaml"
        path.parent.mkdir(exist_ok=True)
        body = textwrap.indent(textwrap.dedent(functions).strip("\n"), "  ")
        path.write_text(f"format: 1\nfamily: {family}\nsummary: Mine.\nfunctions:\n{body}\n{more}")
        return Path("specs", path.name)

    return write
