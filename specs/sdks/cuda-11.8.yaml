format: 1
platform: cuda
version: "11.8"
source: the vendor's documentation
architectures: [sm_50, sm_53, sm_60, sm_61, sm_70, sm_75, sm_80, sm_86, sm_89, sm_90]
