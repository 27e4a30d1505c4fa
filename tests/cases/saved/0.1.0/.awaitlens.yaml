version: 1
rules:
  dangling-argument: error
exclude: [third_party]
overrides:
  - paths: tests
    rules: {lock-across-suspend: off}
max-frame-size: 4KiB
frame-limits:
  - names: keep
    max-frame-size: 1020
