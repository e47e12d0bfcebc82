"""The table of emitters. Each may use what those before it define."""

from gpumath.headers.emitters.algorithms import Algorithms
from gpumath.headers.emitters.c import CHeaders
from gpumath.headers.emitters.cpp_headers import CppNames
from gpumath.headers.emitters.cuda_names import CudaNames
from gpumath.headers.emitters.interface import Emitter
from gpumath.headers.emitters.python import PythonModules

EMITTERS: tuple[type[Emitter], ...] = (CHeaders, CppNames, CudaNames, Algorithms, PythonModules)
