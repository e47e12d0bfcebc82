"""The built-in functions for Triton's kernels. docs/python.md is the manual."""

from importlib import import_module

from gpumath.base import paths

__path__.append(str(paths.PYTHON))
_generated = import_module(f"{__name__}.gpumath_triton")
__doc__, __all__ = str(_generated.__doc__), _generated.__all__
globals().update({name: getattr(_generated, name) for name in __all__})
