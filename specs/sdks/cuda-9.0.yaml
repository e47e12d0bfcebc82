format: 1
platform: cuda
version: "9.0"
source: the vendor's documentation
architectures: [sm_50, sm_53, sm_60, sm_61, sm_70]
