format: 1
platform: hip
version: "5.7"
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx942, gfx1030, gfx1100]
