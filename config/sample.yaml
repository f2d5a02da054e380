# The real photometry that is pinned for the tests, in place of MAST's. See docs/validation.md.
results: results/sample
planets: [TrES-2 b, Kepler-41 b, HAT-P-7 b]
per_planet:
  TrES-2 b: {system: {photometry: photometry/tres-2/*.tbl}}
  Kepler-41 b: {system: {photometry: photometry/kepler-41/*.fits}}
  HAT-P-7 b: {system: {photometry: photometry/hat-p-7/short/*.fits}}
  WASP-18 b: {system: {photometry: photometry/wasp-18/*.dat}}
experiments:
  injection:
    host: {kic: 1430163, photometry: photometry/kic1430163/*.fits}
