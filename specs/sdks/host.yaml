format: 1
platform: host
architectures: [x86_64, aarch64, other]
