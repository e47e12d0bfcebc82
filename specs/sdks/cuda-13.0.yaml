format: 1
platform: cuda
version: "13.0"
source: the vendor's documentation
architectures: [sm_75, sm_80, sm_86, sm_89, sm_90, sm_100, sm_120]
install:
  conda: [cuda-version=VERSION, cuda-nvcc-impl, cuda-cudart-dev, cuda-cudart-static, cuda-cccl]
