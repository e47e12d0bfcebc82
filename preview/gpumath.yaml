format: 1
specs: [specs]
out: generated
