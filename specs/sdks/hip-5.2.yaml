format: 1
platform: hip
version: "5.2"
source: the vendor's documentation
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx1030]
install:
  system: [hipcc, libamdhip64-dev, rocm-device-libs]
