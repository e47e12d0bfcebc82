format: 1
platform: hip
version: "7.0"
source: the vendor's documentation
architectures: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1201]
