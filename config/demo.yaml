# `make demo`: a year of simulated photometry for three planets, and nothing that needs a download.
demo: true
results: results/demo
planets: [Kepler-7 b, Kepler-41 b, HAT-P-7 b]
experiments:
  simulation:
    quarters: [3, 4, 5, 6]
