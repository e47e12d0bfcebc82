format: 1
platform: hip
version: "6.4"
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx942, gfx1030, gfx1100, gfx1201]
