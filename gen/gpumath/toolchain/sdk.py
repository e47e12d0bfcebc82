"""Installs an SDK into the cache, as its profile says, and changes nothing else on the machine."""

import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import MissingError
from gpumath.base.files import locked
from gpumath.model.catalog import Catalog
from gpumath.model.profiles import Profile
from gpumath.toolchain.machine import COMPLETE, newest_clang
from gpumath.toolchain.process import run

_BY_HAND = "install it yourself, and set GPUMATH_SDKS"


class _RefusedError(Exception):
    """The last words of a package manager."""


def _call(command: Sequence[str], cwd: Path | None = None) -> str:
    done = run(command, cwd)
    if done.returncode:
        lines = (line.strip() for line in done.stdout.splitlines())
        said = [line for line in lines if line and not line.startswith("[notice]")]
        raise _RefusedError(said[-1].rstrip(".") if said else f"{command[0]} failed")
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
        (folder / "list").write_text(f"deb {mirrors[0]} {suite} main non-free\n", encoding="utf-8")
        places = {"Etc::SourceList": "list", "Etc::SourceParts": "parts"}
        places |= {"State::Lists": "lists", "Cache": "cache"}
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={folder / x}" for key, x in places.items())]
        _call([*apt, "update"])
        _call([*apt, "download", *(f"{package}/{suite}" for package in packages)], folder)
        for package in folder.glob("*.deb"):
            _call(["dpkg", "-x", str(package), str(home)])


def _from_pypi(home: Path, packages: Sequence[str]) -> None:
    """NVIDIA's wheels have folders that are each laid out as a toolkit."""
    with tempfile.TemporaryDirectory(dir=home.parent) as folder:
        _call([sys.executable, "-m", "pip", "install", "-q", "--target", folder, *packages])
        for part in Path(folder).glob("nvidia/*/"):
            shutil.copytree(part, home, copy_function=os.replace, dirs_exist_ok=True)


def _fill(home: Path, profile: Profile, release: str) -> None:
    recipe, platform = profile.install, profile.platform
    for source, packages in ((_from_conda, recipe.conda), (_from_pypi, recipe.pypi)):
        if packages:
            source(home, [package.replace("VERSION", release) for package in packages])
    if recipe.debian:
        _from_debian(home, recipe.suite, recipe.debian)
        version = platform.unpacked_version(home)
        if version and (found := "{}.{}".format(*version)) != release:
            what = f"Debian's {recipe.suite} has {platform.title} {found}, not {release}"
            raise MissingError(
                what, f"install {platform}-{found}, or name a suite in an SDK profile"
            )
    platform.arrange(home)


def install(catalog: Catalog, name: str) -> Path:
    """The SDK's folder. One that is newer than any profile is installed like the newest."""
    platform, version = catalog.sdk(name)
    profile = catalog.profile(platform, version)
    release = "{}.{}".format(*version)
    if profile.install.system:
        what = f"{name} is a package of the system"
        raise MissingError(what, f"run: apt-get install {' '.join(profile.install.system)}")
    if not profile.install.can_unpack:
        raise MissingError(f"no package of {name} is known", _BY_HAND)
    brings_clang = any(package.startswith("clang") for package in profile.install.conda)
    if (
        profile.install.debian
        and profile.clang
        and not brings_clang
        and not newest_clang(profile.clang)
    ):
        tools = " ".join(f"{tool}-{profile.clang}" for tool in ("clang", "lld", "clang-tools"))
        raise MissingError(f"{name} needs clang {profile.clang}", f"run: apt-get install {tools}")

    home = paths.sdks() / f"{platform}-{release}"
    with locked(paths.sdks()):
        if not (home / COMPLETE).exists():
            shutil.rmtree(home, ignore_errors=True)
            try:
                _fill(home, profile, release)
                (home / COMPLETE).touch()
            except _RefusedError as error:
                raise MissingError(f"{name} cannot be had ({error})", _BY_HAND) from None
            finally:
                if not (home / COMPLETE).exists():
                    shutil.rmtree(home, ignore_errors=True)
    return home
