"""The commands, which gpumath.cli gathers."""
