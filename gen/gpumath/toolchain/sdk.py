"""Installs an SDK into the cache, as its profile says, and changes nothing else on the machine."""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import BadInputError, MissingError
from gpumath.base.files import locked
from gpumath.model.catalog import Catalog
from gpumath.model.profiles import Profile
from gpumath.toolchain.machine import COMPLETE, newest_clang
from gpumath.toolchain.process import run

_LOG_LINES = 12


def _call(command: Sequence[str], cwd: Path | None = None) -> str:
    done = run(command, cwd)
    if done.returncode:
        log = "\n".join(done.stdout.strip().splitlines()[-_LOG_LINES:])
        raise MissingError(f"{command[0]} failed", f"it said:\n{log}")
    return done.stdout


def _from_conda(home: Path, packages: Sequence[str]) -> None:
    program = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if program is None:
        raise MissingError("this SDK comes from conda-forge", "install micromamba, mamba or conda")
    channel = ["--override-channels", "-c", "conda-forge"]
    _call([program, "create", "-y", "-p", str(home), *channel, *packages])
    # clang looks for CUDA's headers where NVIDIA's own installer puts them.
    for path in home.glob("targets/*/include/*"):
        link = home / "include" / path.name
        if not link.exists():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(Path("..", path.relative_to(home)))


def _from_debian(home: Path, suite: str, packages: Sequence[str]) -> None:
    """Unpacks packages of another suite, through lists that apt keeps apart from the system's."""
    if not shutil.which("apt-get"):
        raise MissingError("this SDK comes from Debian", "use a machine that has apt-get")
    listing = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    mirrors = [uri for uri in _call(listing).split() if uri.rstrip("/").endswith("/debian")]
    if not mirrors:
        raise MissingError("apt knows no Debian mirror", "add one to its sources")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # apt downloads as another user
        for part in ("lists/partial", "cache/archives/partial", "parts"):
            (folder / part).mkdir(parents=True)
        (folder / "list").write_text(f"deb {mirrors[0]} {suite} main\n", encoding="utf-8")
        places = {"Etc::SourceList": "list", "Etc::SourceParts": "parts"}
        places |= {"State::Lists": "lists", "Cache": "cache"}
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={folder / x}" for key, x in places.items())]
        _call([*apt, "update"])
        _call([*apt, "download", *(f"{package}/{suite}" for package in packages)], folder)
        for package in folder.glob("*.deb"):
            _call(["dpkg", "-x", str(package), str(home)])


def _from_pypi(home: Path, packages: Sequence[str]) -> None:
    """NVIDIA's wheels share one folder, which is laid out as a toolkit."""
    with tempfile.TemporaryDirectory(dir=home.parent) as folder:
        _call([sys.executable, "-m", "pip", "install", "-q", "--target", folder, *packages])
        toolkit = next(Path(folder).glob("*/*/bin"), None)
        if toolkit is None:
            raise MissingError(f"{packages[0]} has no compiler", "mend the SDK's profile")
        toolkit.parent.rename(home)
    (home / "lib64").symlink_to("lib")  # where its nvcc looks


def _fill(home: Path, profile: Profile, release: str) -> None:
    recipe, platform = profile.install, profile.platform
    if recipe.conda:
        _from_conda(home, [package.replace("VERSION", release) for package in recipe.conda])
    elif recipe.pypi:
        _from_pypi(home, [package.replace("VERSION", release) for package in recipe.pypi])
    for name in platform.placeholders():
        (home / name).touch()
    if recipe.debian:
        _from_debian(home, recipe.suite, recipe.debian)
        found = "{}.{}".format(*platform.unpacked_version(home) or (0, 0))
        if found != release:
            what = f"Debian's {recipe.suite} has {platform.title} {found}, not {release}"
            raise MissingError(
                what, f"install {platform}-{found}, or name a suite in an SDK profile"
            )


def install(catalog: Catalog, name: str) -> Path:
    """The SDK's folder. One that is newer than any profile is installed like the newest."""
    platform, version = catalog.sdk(name)
    profile = catalog.profile(platform, version)
    release = "{}.{}".format(*version)
    if profile.install.system:
        what = f"{name} is a package of the system"
        raise MissingError(what, f"run: apt-get install {' '.join(profile.install.system)}")
    if not profile.install.conda and not profile.install.pypi:
        raise BadInputError(
            f"no package of {name} is known; install it yourself, and set GPUMATH_SDKS"
        )
    brings_clang = any(package.startswith("clang") for package in profile.install.conda)
    if profile.install.debian and not brings_clang and not newest_clang(profile.clang):
        tools = " ".join(f"{tool}-{profile.clang}" for tool in ("clang", "lld", "clang-tools"))
        raise MissingError(f"{name} needs clang {profile.clang}", f"run: apt-get install {tools}")

    home = paths.sdks() / f"{platform}-{release}"
    with locked(paths.sdks()):
        if not (home / COMPLETE).exists():
            shutil.rmtree(home, ignore_errors=True)
            try:
                _fill(home, profile, release)
                (home / COMPLETE).touch()
            finally:
                if not (home / COMPLETE).exists():
                    shutil.rmtree(home, ignore_errors=True)
    return home
