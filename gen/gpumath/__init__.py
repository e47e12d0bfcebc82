"""Generates, compiles and verifies device math headers for CUDA and HIP."""

__version__ = "0.1.0"


def get_include() -> str:
    """The folder that holds <gpumath/gpumath.h>, for a compiler's -I."""
    from gpumath.base import paths

    return str(paths.INCLUDE)
