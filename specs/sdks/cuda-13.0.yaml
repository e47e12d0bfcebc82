format: 1
platform: cuda
version: "13.0"
architectures: [sm_75, sm_80, sm_86, sm_89, sm_90, sm_100, sm_120]
