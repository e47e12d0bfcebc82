#!/bin/sh
# The formatters, the linters and the type checker. `./run lint` installs them first.
set -eu
cd "$(dirname "$0")/.."

.venv/bin/python -m ruff format --check .
.venv/bin/python -m ruff check .
.venv/bin/python -m mypy
.venv/bin/python -c 'from importlinter.cli import lint_imports_command as lint; lint()' --no-logo

find examples gen specs tests tools -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' -o -name '*.[ch]pp' | grep -v /generated/ |
  xargs clang-format --dry-run -Werror

# Helper files are checked against the declarations of the headers, since they define the rest.
tidy() { xargs -P "$(nproc)" -I FILE clang-tidy --quiet FILE -- -Iout/include -Igen/verify "$@"; }
find gen tests tools -name '*.c' ! -name tune.c | tidy -std=c11 -D_POSIX_C_SOURCE=200809L -D__HIP_PLATFORM_AMD__
find specs -name '*.c' | xargs -P "$(nproc)" -n 1 clang-tidy --quiet # with their compile_flags.txt
# The macros stand in for what lean.py defines.
echo tools/lean_search/tune.c | tidy -std=c11 -Ispecs/correct -DGM_DECLARATIONS_ONLY -Wno-undefined-internal \
  -DKERNEL=gm_cr_lean_exp -DEXACT=mpfr_exp
echo tests/programs/overloads.cpp | tidy -std=c++17
# The analyzer would take minutes to follow the paths through each instance of their templates.
find tests -name '*.cpp' ! -name overloads.cpp | xargs -P "$(nproc)" -I FILE \
  clang-tidy --quiet '--checks=-clang-analyzer-*' FILE -- -Iout/include -std=c++17 -isystem /usr/include/eigen3
