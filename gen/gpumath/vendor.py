"""Reads specs/data/vendor.yaml: what is known of a vendor's toolkits apart from any release."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gpumath import document, paths
from gpumath.toolchains import Toolchain


@dataclass(frozen=True)
class Vendor:
    """`libraries` has a header for each word by which a rival shows that it needs one."""

    architectures: list[str]
    headers: list[str]
    types: list[str]
    libraries: Mapping[str, str]


@cache
def read(platform: str) -> Vendor:
    """That of `cuda` or `hip`."""
    path = paths.SPECS / "data" / "vendor.yaml"
    table = document.read_versioned(path, "the table", ["cuda", "hip"])[platform]
    keys = ["architectures", "headers", "types"]
    fields = table.fields(platform, keys, ["libraries"])
    architectures, headers, types = (fields[key].text(key).split() for key in keys)
    listed = fields["libraries"].pairs("'libraries'") if "libraries" in fields else []
    libraries = {word.text("a word"): header.text("a header") for word, header in listed}
    return Vendor(architectures, headers, types, libraries)


@cache
def ships(toolchain: Toolchain, header: str) -> bool:
    """The compiler cannot be asked, since it may find another toolkit's in /usr/local/include."""
    folders = ("include", "usr/include", "targets/*/include")
    patterns = (f"{folder}/{sub}{header}" for folder in folders for sub in ("", "cccl/"))
    return any(any(Path(toolchain.home).glob(pattern)) for pattern in patterns)
