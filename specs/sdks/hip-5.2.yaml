format: 1
platform: hip
version: "5.2"
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx1030]
