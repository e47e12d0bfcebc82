format: 1
specs: [specs]
out: generated
prefix: act
only: [gates]
