# How results/scorecard.csv judges our values against config/printed_*.csv. No analysis rule reads this file.
# docs/reproduction.md explains the verdicts.

agreement_sigma: 2
# Kepler observed for 1470 days, and the paper fits about 44,000 cadences (900 days) of each star.
whole_mission: {span_d: 1400, exposure_d: 800}
# Table 2 is compared under the model that it names. These planets are compared under a second one too.
second_model: {Kepler-7 b: inhomogeneous-iso, KOI-13 b: inhomogeneous-iso}

# Each quantity in words. A value printed without an error agrees within its `tolerance`, which is our choice.
quantities:
  homogeneity: {name: Preferred albedo map}
  scattering_law: {name: Preferred scattering law}
  weight_inhomogeneous: {name: Stacking weight of the inhomogeneous models, tolerance: 0.1}
  weight_cornette_shanks: {name: Stacking weight of the Cornette-Shanks models, tolerance: 0.1}
  omega: {name: Single-scattering albedo ω}
  omega_0: {name: "Albedo ω₀ of the dark region, when freed"}
  geometric_albedo: {name: Geometric albedo}
  x1_deg: {name: Western edge x₁ (deg)}
  x2_deg: {name: Eastern edge x₂ (deg)}
  c11: {name: Day-night contrast C₁₁}
  f: {name: Greenhouse factor f}
  phase_offset_deg: {name: Offset of the reflected light (deg)}
  reflected_amplitude_ppm: {name: Reflected amplitude (ppm)}
  thermal_amplitude_ppm: {name: Thermal amplitude (ppm)}
  t_day_k: {name: Dayside temperature (K)}
  t_night_k: {name: Nightside temperature (K)}
  albedo_Q1-4: {name: Geometric albedo in Q1-4}
  albedo_Q5-8: {name: Geometric albedo in Q5-8}
  albedo_Q9-12: {name: Geometric albedo in Q9-12}
  albedo_Q13-16: {name: Geometric albedo in Q13-16}
  albedo_limit: {name: 3σ upper limit on the geometric albedo, tolerance: 0.005}
  constancy: {name: Albedo from year to year}
  injection_offset_geometric_albedo: {name: "Injection: miss in the geometric albedo (σ)", tolerance: 1}
  injection_offset_x1_deg: {name: "Injection: miss in x₁ (σ)", tolerance: 1}
  injection_offset_c11: {name: "Injection: miss in C₁₁ (σ)", tolerance: 1}
  injection_weight: {name: "Injection: weight of the inhomogeneous models"}
  g_error_backward: {name: Precision on g for g < −0.1}
  g_error_isotropic: {name: Precision on g near 0, tolerance: 0.015}
  g_error_forward: {name: Precision on g for g > 0.5}
  rayleigh_error: {name: Largest error in Ψ against full Rayleigh scattering}
  single_scattering_share: {name: Share of the albedo scattered once at ω = 0.4}
  allows_perovskite: {name: Perovskite can give the fitted ω}
  allows_forsterite: {name: Forsterite can give the fitted ω}
  allows_enstatite: {name: Enstatite can give the fitted ω}
  allows_corundum: {name: Corundum can give the fitted ω}
  allows_iron: {name: Iron can give the fitted ω}
  smallest_radius_um: {name: Smallest allowed particle radius (µm)}
  largest_radius_um: {name: Largest allowed particle radius (µm)}
  pressure_perovskite: {name: Cloud pressure for perovskite (bar)}
  pressure_forsterite: {name: Cloud pressure for forsterite (bar)}
  pressure_enstatite: {name: Cloud pressure for enstatite (bar)}
  teff_k: {name: Effective temperature (K)}
  wfc3_ppm: {name: WFC3 eclipse depth (ppm)}
  irac1_ppm: {name: IRAC 1 eclipse depth (ppm)}
  irac2_ppm: {name: IRAC 2 eclipse depth (ppm)}
  planets: {name: Planets with a temperature}
  planets_within_limits: {name: Planets within 1σ of the range allowed by zero albedo}
  smallest_error_k: {name: Smallest uncertainty (K), tolerance: 10}
  largest_error_k: {name: Largest uncertainty (K), tolerance: 10}
  regimes_where_gp_is_best: {name: Noise regimes in which the GP's rms z is nearest to 1}
  largest_bias: {name: Largest mean z-score with three bands}
  irac_only_largest_bias: {name: Largest mean z-score with IRAC alone}
  irac_only_relative_error: {name: Largest rms relative error with IRAC alone, tolerance: 0.05}
  ln_length_squared: {name: Length scale ln(l²)}
  ln_length_squared_middle: {name: Length scale ln(l²) at middle resolution, tolerance: 0.5}
  ln_length_squared_high: {name: Length scale ln(l²) at high resolution, tolerance: 0.25}
  ln_signal_variance: {name: Signal variance ln(σ²), tolerance: 0.5}
  training_planets: {name: Planets that train the variance}
  model_spectra: {name: Model spectra}
  data_sets: {name: Simulated data sets}
  share_snr_high: {name: Share with SNR > 20, tolerance: 0.05}
  share_snr_middle: {name: Share with 5 < SNR < 20, tolerance: 0.05}
  share_snr_low: {name: Share with 2.5 < SNR < 5, tolerance: 0.05}
  share_snr_rejected: {name: Share with SNR < 2.5, tolerance: 0.05}
  z_mean_snr_high: {name: "Mean z-score, SNR > 20", tolerance: 0.15}
  z_sd_snr_high: {name: "Spread of z-scores, SNR > 20", tolerance: 0.15}
  z_mean_snr_middle: {name: "Mean z-score, 5 < SNR < 20", tolerance: 0.15}
  z_sd_snr_middle: {name: "Spread of z-scores, 5 < SNR < 20", tolerance: 0.15}
  z_mean_snr_low: {name: "Mean z-score, 2.5 < SNR < 5", tolerance: 0.15}
  z_sd_snr_low: {name: "Spread of z-scores, 2.5 < SNR < 5", tolerance: 0.15}
  z_mean_scenario_2: {name: "Mean z-score, second scenario", tolerance: 0.15}
  z_sd_scenario_2: {name: "Spread of z-scores, second scenario", tolerance: 0.15}

# What the papers say in words. Where a threshold stands for a word such as "excellent", it is ours.
claims:
  morris2024:
    - {source: abstract, planets: [Kepler-7 b, Kepler-41 b], quantity: homogeneity, value: inhomogeneous,
       says: Cross-validation prefers an inhomogeneous albedo.}
    - {source: abstract, planets: [KOI-13 b], quantity: weight_inhomogeneous, value: 0.5 to 0.9,
       says: An inhomogeneous albedo is weakly preferred.}
    - {source: abstract, planets: [TrES-2 b, Kepler-7 b, Kepler-41 b, HAT-P-7 b, KOI-13 b], quantity: constancy,
       value: constant, says: The geometric albedo does not vary significantly between years.}
    - {source: abstract, quantity: rayleigh_error, value: "< 0.01",
       says: The analytic phase curves agree excellently with full Rayleigh multiple scattering.}
    - {source: abstract, planets: [Kepler-41 b], quantity: allows_perovskite, value: "yes",
       says: "Perovskite, forsterite and enstatite are possible scatterers."}
    - {source: abstract, planets: [Kepler-41 b], quantity: allows_forsterite, value: "yes",
       says: "Perovskite, forsterite and enstatite are possible scatterers."}
    - {source: abstract, planets: [Kepler-41 b], quantity: allows_enstatite, value: "yes",
       says: "Perovskite, forsterite and enstatite are possible scatterers."}
    - {source: abstract, planets: [Kepler-41 b], quantity: smallest_radius_um, value: 0.01 to 0.1,
       says: The particles have radii of 0.01 to 0.1 µm.}
    - {source: abstract, planets: [Kepler-41 b], quantity: largest_radius_um, value: 0.01 to 0.1,
       says: The particles have radii of 0.01 to 0.1 µm.}
    - {source: section2.2.1, planets: [TrES-2 b, Kepler-7 b, Kepler-41 b, HAT-P-7 b, KOI-13 b], quantity: omega_0,
       value: "0", says: The dark region is consistent with black.}
    - {source: section3.2, quantity: injection_weight, value: "> 0.9",
       says: Stacking clearly prefers the injected inhomogeneous model.}
    - {source: figure12, planets: [Kepler-7 b], quantity: allows_perovskite, value: "yes"}
    - {source: figure12, planets: [Kepler-7 b], quantity: allows_forsterite, value: "yes"}
    - {source: figure12, planets: [Kepler-7 b], quantity: allows_enstatite, value: "yes"}
    - {source: section4.1, planets: [Kepler-7 b, Kepler-41 b], quantity: allows_corundum, value: "no"}
    - {source: section4.1, planets: [Kepler-7 b, Kepler-41 b], quantity: allows_iron, value: "no"}
  pass2019:
    - {source: abstract, quantity: regimes_where_gp_is_best, value: "3",
       says: The GP's uncertainties are more robust than those of the other model-independent estimators.}
    # The paper counts a mean z-score of -0.29 as unbiased.
    - {source: abstract, quantity: largest_bias, value: "< 0.3", says: Three bands give unbiased estimates.}
    - {source: abstract, quantity: irac_only_largest_bias, value: "> 0.3",
       says: Estimates from IRAC alone can be significantly biased.}
    - {source: section3.2, quantity: planets_within_limits, value: "12",
       says: Every dayside lies between the temperatures for full and for no circulation.}

# `kind` is departure (ours, from the paper), paper (where it disagrees with itself or its sources), or stand-in.
# A reason goes on the rows of its `quantities` (patterns), for its `planets` if it lists any.
# The manuscript prints them all.
reasons:
  - kind: departure
    title: Photon weighting
    quantities: [c11, thermal_amplitude_ppm, t_day_k, t_night_k]
    text: Both methods weight the Planck function by wavelength, because the detector counts photons. The authors'
      code does not, and so finds less thermal flux from the same temperature map.
  - kind: departure
    title: Albedo at full phase
    planets: [Kepler-7 b, Kepler-41 b, KOI-13 b]
    quantities: [geometric_albedo, albedo_Q*]
    text: Both methods take the geometric albedo at full phase, as it is defined. The authors' code scales an
      inhomogeneous curve by its peak, which is higher wherever the peak is offset.
  - kind: departure
    title: Noise model
    quantities: [injection_offset_*]
    text: The paper's noise has one slow Matérn term and jitter. Stars and instruments also vary over hours to days,
      where the signal lies, so the revised method frees the time scale and adds an exponential term.
  - kind: departure
    title: Photometry and bounds
    quantities: [c11]
    text: The revised method fits the pipeline's corrected flux, on which its noise model was chosen, and not the
      paper's own detrending. Its bounds on the stellar terms follow the system, so that they do not clip more massive
      planets than the paper's.
  - kind: departure
    title: Thermal priors
    quantities: [c11, f, omega, geometric_albedo, "*_amplitude_ppm", t_day_k, t_night_k]
    text: The paper's narrow priors on f and C₁₁ nearly fix both temperatures before any data are seen. The revised
      method gives the dayside the spread of the population, and frees the nightside, the hot spot and the shape of
      the thermal curve. It derives f and C₁₁, and uses a model spectrum for the star. Its intervals are wider, and
      it reports a limit where there is no detection.
  - kind: departure
    title: The orbit
    quantities: [geometric_albedo, t_day_k]
    text: The paper holds the orbit at catalogue values. The revised method fits it to the transits in the same light
      curve, and propagates the errors of Rp/R*, a/R* and the star's temperature.
  - kind: departure
    title: Cross-validation
    quantities: [weight_*]
    text: The paper leaves out each point within its own quarter, to keep the matrices small. Both methods condition on
      the whole light curve, which costs no more with a celerite kernel.
  - kind: departure
    title: Model choice
    quantities: [homogeneity, scattering_law, weight_*]
    text: Stacking gives weights near zero or one even to models that predict almost equally well, and neighbouring
      cadences predict each one left out. The revised method therefore decides by the Bayes factor, with a prior
      that is flat in ω and not in the geometric albedo.
  - kind: departure
    title: The TrES-2 system
    planets: [TrES-2 b]
    quantities: [omega, geometric_albedo, albedo_*, t_day_k, t_night_k]
    text: The revised method takes a/R* from the transits and the star from asteroseismology (Barclay et al.
      2012). The wider orbit raises the albedo and lowers the temperatures. The published method keeps the values
      that the paper's first author tabulated.
  - kind: departure
    title: Cloud pressures
    quantities: [pressure_*]
    text: We take the pressure at which each species saturates at the mean temperature of the two cloud edges. At
      one temperature the silicates need a far higher pressure than perovskite, so one narrow range cannot hold all
      three unless that temperature is poorly known.
  - kind: departure
    title: Kepler-13A b's transit depth
    planets: [Kepler-13A b]
    quantities: [teff_k]
    text: The paper does not print the transit depth that it used, and the temperature depends on it. We tried four
      and chose that of exoplanets.org, the source for the other planets, so agreement here is no independent test.
  - kind: departure
    title: The revised temperature estimator
    quantities: [teff_k, "*_error_k", "*largest_bias"]
    text: The paper's estimator counts the measurement noise twice, and averaging the fourth power of its random
      curves raises even a blackbody's temperature. The revised one counts the noise once, marginalises the mean,
      integrates the central curve and averages over each bandpass. With IRAC alone it widens the error as the paper
      asks, which shrinks its z-scores.
  - kind: paper
    title: Reflected amplitudes
    planets: [Kepler-7 b, Kepler-41 b, KOI-13 b]
    quantities: [reflected_amplitude_ppm]
    text: For the inhomogeneous planets, the printed amplitude is several times below the printed geometric albedo
      times (Rp/a)², which is the least that it can be.
  - kind: paper
    title: HAT-P-7 b's column
    planets: [HAT-P-7 b]
    quantities: [geometric_albedo, c11, reflected_amplitude_ppm, t_day_k, t_night_k]
    text: The printed temperatures imply less than half of the printed C₁₁, and the printed reflected amplitude
      implies a higher albedo than the printed one.
  - kind: paper
    title: TrES-2 b's albedo map
    planets: [TrES-2 b]
    quantities: [homogeneity, weight_inhomogeneous]
    text: The text calls TrES-2 b both homogeneous and inhomogeneous. We compare with the table, which says
      homogeneous.
  - kind: paper
    title: Scattering laws
    planets: [Kepler-7 b, KOI-13 b]
    quantities: [scattering_law, weight_cornette_shanks, geometric_albedo, phase_offset_deg]
    text: Kepler-7 b and KOI-13 b are labelled Cornette-Shanks, but their printed ω and edges give the printed offset
      or albedo under the isotropic law. We compare under both.
  - kind: paper
    title: Kepler-7 b's albedo
    planets: [Kepler-7 b]
    quantities: [geometric_albedo]
    text: The table of results and the comparison with the literature print different values. We compare with both.
  - kind: paper
    title: WASP-43 b's depths
    planets: [WASP-43 b]
    quantities: [teff_k, irac?_ppm]
    text: The printed IRAC depths match those catalogued for WASP-14 b. The published method keeps them, and the
      revised one uses those of Blecic et al. 2014.
  - kind: paper
    title: WASP-103 b's errors
    planets: [WASP-103 b]
    quantities: [teff_k, wfc3_ppm, irac1_ppm]
    text: The printed errors in WFC3 and IRAC 1 appear to have lost a zero. The published method keeps them, and the
      revised one restores it. Neither was checked against the source's own table.
  - kind: stand-in
    title: The injected planet
    quantities: [injection_*]
    text: The paper does not print the values that it injected, so ours follow its description. A miss also depends
      on the noise of the one light curve.
  - kind: stand-in
    title: The dark region
    quantities: [omega_0]
    text: The paper prints no value for ω₀, only that it is consistent with zero. Where a homogeneous planet fits as
      well, so does an ω₀ near ω, and the posterior can peak there without excluding zero.
  - kind: stand-in
    title: The test of precision
    quantities: [g_error_*]
    text: The paper gives the noise of its simulated light curves, but not their length or the planet's signal. The
      precision on g scales with our choice of both.
  - kind: stand-in
    title: Particle radii
    quantities: ["*_radius_um"]
    text: The paper does not say how it averages over the band. The prior sets g, so the largest radius is an
      assumption, here as there.
  - kind: stand-in
    title: The water spectrum
    quantities: [ln_length_squared*]
    text: A BT2 cross-section stands in for HITEMP. The paper gives no noise level or binning. We chose those that
      come nearest to its length scales, so agreement shows only that they can be reached.
  - kind: stand-in
    title: The training catalogue
    quantities: [ln_signal_variance, training_planets]
    text: An older export of exoplanets.org, with fewer planets, stands in for the paper's. The published method
      takes the median of the fits, including those that collapse to zero variance. The revised one fits all planets
      together.
  - kind: stand-in
    title: Model spectra
    quantities: [z_*, share_*, model_spectra, data_sets, regimes_*, "*largest_bias", irac_only_*]
    text: We do not have the paper's spectra. Those of Mansfield et al. 2021 stand in, and unlike the paper's they
      include clouds and thermal inversions. The z-scores depend on the grid.
