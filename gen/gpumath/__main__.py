"""`python -m gpumath`."""

from gpumath.cli import main

main(prog_name="gpumath")
