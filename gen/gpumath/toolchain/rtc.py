"""rtc.py LIBRARY OPTION... SOURCE -o OUTPUT: NVRTC or hipRTC, called as a compiler is.

It fails on a warning too. This file runs on its own, and imports nothing of gpumath.
"""

import ctypes
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def main(arguments: Sequence[str]) -> int:
    """Prints the log, and returns the exit code."""
    path, *options, source, _, output = arguments
    prefix = "nvrtc" if "nvrtc" in Path(path).name else "hiprtc"
    try:
        for builtins in Path(path).parent.glob(f"lib{prefix}-builtins.so.*"):
            ctypes.CDLL(str(builtins))  # it is opened by name, which only a loaded one answers to
        library = ctypes.CDLL(path)
    except OSError as error:
        print(error)
        return 1
    program = ctypes.c_void_p()

    def call(name: str, *values: Any) -> int:
        return int(getattr(library, prefix + name)(*values))

    def fetch(name: str) -> bytes:
        size = ctypes.c_size_t()
        call(f"Get{name}Size", program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value + 1)
        call(f"Get{name}", program, buffer)
        return buffer.raw[: size.value]

    text, name = Path(source).read_bytes(), Path(source).name.encode()
    words = [f"-I{Path(w[2:]).absolute()}" if w.startswith("-I") else w for w in options]
    vector = (ctypes.c_char_p * len(words))(*map(str.encode, words))
    status = call("CreateProgram", ctypes.byref(program), text, name, 0, None, None)
    status = status or call("CompileProgram", program, len(words), vector)
    log = fetch("ProgramLog").rstrip(b"\0").decode(errors="replace")
    if status or "warning" in log:
        print(log or f"{prefix} ended with status {status}")
        return 1
    if prefix == "nvrtc":  # a virtual architecture has no machine code
        code = fetch("CUBIN") or fetch("PTX").rstrip(b"\0")
    else:
        code = fetch("Bitcode" if "-fgpu-rdc" in options else "Code")
    Path(output).write_bytes(code)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
