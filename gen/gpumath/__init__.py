"""Generates, compiles and verifies device math headers for CUDA and HIP."""

__version__ = "0.1.0"
