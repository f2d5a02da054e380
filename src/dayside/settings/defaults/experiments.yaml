# The runs in which the truth is known. docs/configuration.md explains every key.
experiments:
  # What `demo: true` simulates. A planet that is not listed gets `default`.
  simulation:
    quarters: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]
    default: {model: homogeneous-iso, truth: {omega: 0.4, c11: 0.1}}
    planets:
      TrES-2 b: {model: homogeneous-cs, truth: {omega: 0.08, c11: 0.05}}
      Kepler-7 b: {model: inhomogeneous-iso, truth: {omega: 0.98, x1_deg: -10, x2_deg: 55, c11: 0.06}}
      Kepler-41 b: {model: inhomogeneous-iso, truth: {omega: 0.9, x1_deg: -30, x2_deg: 40, c11: 0.07}}
      HAT-P-7 b: {model: homogeneous-iso, truth: {omega: 0.45, c11: 0.13}}
      KOI-13 b: {model: inhomogeneous-iso, truth: {omega: 0.97, x1_deg: -20, x2_deg: 15, c11: 0.1}}

  # Section 2.10: Kepler-7 b's asymmetry on HAT-P-7 b's orbit. The paper does not print its values.
  injection:
    host: {kic: 8424992, sy_kepmag: 10.3}  # or local files, as {photometry: GLOB}
    orbit_like: HAT-P-7 b
    model: inhomogeneous-iso
    truth: {omega: 0.95, x1_deg: -10, x2_deg: 55, c11: 0.12, f: 0.707}

  # Section 4.2.2. The paper gives only the noise; the signal is HAT-P-7 b's, over four years.
  battery: {fits: 1000, noise_ppm: 50, full_reflection_ppm: 364, cadences: 60000, law: cs, largest_g: 0.9}

  calibration:
    injections_per_star: 40
    injections_per_job: 10
    truth_prior: revised
    systems:  # log-uniform between these
      pl_orbper: [1.2, 4.0]
      pl_ratror: [0.08, 0.14]
      pl_bmassj: [0.5, 3.0]
      st_teff: [5500, 6500]
      st_mass: [1.0, 1.4]
      st_rad: [1.0, 1.6]
    # Coverage needs only rough percentiles, so these fits are shorter than a result's.
    sampler: {warmup: 240, draws: 400, smallest_ess: 300, largest_r_hat: 1.02}
    # The revised noise model was chosen on the stars that are not kept apart.
    stars:
      hat-p-7: {folder: photometry/hat-p-7/short, planet: HAT-P-7 b, kept_apart: false}
      tres-2: {folder: photometry/tres-2, planet: TrES-2 b, kept_apart: false}
      kepler-41: {folder: photometry/kepler-41, planet: Kepler-41 b, kept_apart: true}
      kic1430163: {folder: photometry/kic1430163, kept_apart: true}
      kic7272437: {folder: photometry/kic7272437, kept_apart: true}
      kepler-11:
        folder: photometry/kepler-11
        kept_apart: true
        transits: &kepler-11  # ephemerides from exoplanets.org; the masks allow for their timing variations
          - {period_d: 10.30375, midpoint_bjd: 2454971.5052, masked_h: 7}
          - {period_d: 13.02502, midpoint_bjd: 2454971.1748, masked_h: 7}
          - {period_d: 22.68719, midpoint_bjd: 2454981.4550, masked_h: 8}
          - {period_d: 31.99590, midpoint_bjd: 2454987.1590, masked_h: 7}
          - {period_d: 46.68876, midpoint_bjd: 2454964.6487, masked_h: 11}
          - {period_d: 118.37774, midpoint_bjd: 2455120.2901, masked_h: 12}

  independent_calibration:
    method: revised
    luminous_per_star: 7
    dark_per_star: 42
    injections_per_job: 50
    observed_days: [80, 365]  # log-uniform; a star with less photometry gives all of it
    systems:  # log-uniform
      pl_orbper: [0.8, 5.0]
      pl_ratror: [0.07, 0.15]
      pl_bmassj: [0.3, 5.0]
      st_teff: [5000, 7500]
      st_mass: [0.8, 1.6]
      st_rad: [0.8, 2.0]
    surfaces:  # uniform
      geometric_albedo: [0, 0.6]
      t_day_ratio: [0.5, 1.2]
      night_day_ratio: [0.1, 1]
      offset_deg: [-50, 50]
    sampler: {chains: 2, warmup: 160, draws: 200, most_draws: 1200, smallest_ess: 100, largest_r_hat: 1.05}
    stars:
      hat-p-7:
        folder: photometry/hat-p-7/short
        kept_apart: false
        transits: &hat-p-7 [{period_d: 2.204735417, midpoint_bjd: 2454954.35854, masked_h: 5.2, eclipse_h: 3.89}]
      tres-2:
        folder: photometry/tres-2
        kept_apart: false
        transits: [{period_d: 2.470613377, midpoint_bjd: 2454955.76331, masked_h: 2.6, eclipse_h: 1.74}]
      kepler-41:
        folder: photometry/kepler-41
        kept_apart: false
        transits: [{period_d: 1.855557556, midpoint_bjd: 2454970.18103, masked_h: 3.3, eclipse_h: 2.36}]
      kic1430163: {folder: photometry/kic1430163, kept_apart: true}
      kic7272437: {folder: photometry/kic7272437, kept_apart: true}
      kepler-11: {folder: photometry/kepler-11, kept_apart: true, transits: *kepler-11}
      hat-p-7-tess: {folder: photometry/hat-p-7/tess, mission: tess, kept_apart: false, transits: *hat-p-7}
      wasp-18:
        folder: light_curves/wasp-18/tess
        mission: tess
        kept_apart: false
        transits: [{period_d: 0.94145223, midpoint_bjd: 2459462.5474, masked_h: 3.2, eclipse_h: 2.21}]
      wasp-19:
        folder: light_curves/wasp-19/tess
        mission: tess
        kept_apart: false
        transits: [{period_d: 0.78883852, midpoint_bjd: 2459555.7024, masked_h: 2.4, eclipse_h: 1.61}]
      wasp-126:
        folder: light_curves/wasp-126/tess
        mission: tess
        kept_apart: true
        transits: [{period_d: 3.28883, midpoint_bjd: 2458337.387, masked_h: 4.6, eclipse_h: 3.44}]
      hd-189733:
        folder: light_curves/hd-189733/tess
        mission: tess
        kept_apart: true
        transits: [{period_d: 2.21857567, midpoint_bjd: 2459592.9245, masked_h: 2.7, eclipse_h: 1.82}]
      kelt-20:
        folder: light_curves/kelt-20/tess
        mission: tess
        kept_apart: true
        transits: [{period_d: 3.4741085, midpoint_bjd: 2459243.6445, masked_h: 4.8, eclipse_h: 3.58}]
