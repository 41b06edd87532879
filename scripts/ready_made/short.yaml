# A run of four core-minutes: the one that others are compared with, and that finds letters to splice.
design:
  lines: 40000
  legs: 10
  maps: [16, 48, 64, 64]
  width: 192
  mixers: 3
  rnns: 1
  batch: 32
  piece: 16
  rate: 0.012
  mix: {French cursive: 31, other cursive: 14, register: 8, words: 4, medieval: 15, print: 3, drawn: 25}
