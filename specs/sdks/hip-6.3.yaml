format: 1
platform: hip
version: "6.3"
source: compiles with hipRTC 6.3.3
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx942, gfx1030, gfx1100, gfx1201]
install:
  conda: [hip-runtime-amd=6.3.3, rocm-comgr=6.3.3]
