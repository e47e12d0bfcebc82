format: 1
platform: hip
version: "5.7"
source: the vendor's documentation
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx942, gfx1030, gfx1100]
clang: 19
install:
  conda: [rocm-device-libs=6.4.3]
  debian: [libamdhip64-dev]
  suite: trixie
