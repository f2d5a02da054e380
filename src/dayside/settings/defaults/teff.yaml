# Effective temperatures (Pass et al. 2019). docs/temperatures.md describes the keys.
teff:
  depths: config/eclipse_depths.csv
  host_stars: config/host_stars.csv
  methods:
    published:
      printed_depths: true
      optical_albedo: 0
      bandpasses: false
      bin_width_lengths: 0
      stellar_model: nearest
      shared_errors: false
      likelihood: temperature
      mean: perturbed
      mean_when_one_sided: perturbed
      summary: all_curves
      irac_only_relative_error: 0
      ln_length_squared: -8.55
      ln_signal_variance: -4
      grid_points: 100
    revised:
      printed_depths: false
      optical_albedo: 0.15
      bandpasses: true
      bin_width_lengths: 1
      stellar_model: interpolated
      shared_errors: true
      likelihood: depth
      mean: marginalised
      mean_when_one_sided: free
      summary: central_curve
      irac_only_relative_error: 0.2
      ln_length_squared: -8.55
      ln_signal_variance: -4
      grid_points: 100
  simulation:
    realisations: 100
    star_k: 4000
    pl_ratror: 0.1
    eclipse_h: 2
    scenarios:
      - {distance_pc: 20, noise_factor: 1}
      - {distance_pc: 245, noise_factor: 1}
      - {distance_pc: 245, noise_factor: 2}
    # The paper gives no value for the keys below.
    st_rad: 1
    bands:
      wfc3: {wavelength_um: 1.4, limits_um: [1.1, 1.7], mirror_m: 2.4, throughput: 0.4}
      irac1: {wavelength_um: 3.55, limits_um: [3.175, 3.925], mirror_m: 0.85, throughput: 0.4}
      irac2: {wavelength_um: 4.493, limits_um: [3.99, 5.0], mirror_m: 0.85, throughput: 0.4}
  example:
    model: Fiducial/FIDUCIAL_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt
    scenario: 2
  checks:
    realisations: 10
    wfc3_bins: [3, 6, 14]
    ln_length_step: 0.05
  sampling:
    per_regime: 10
    copies: 256
    curves: 200
  water:
    # The paper gives no noise level. Of these, 0.1 dex has its plateau nearest the paper's.
    noise_dex: [0.05, 0.1, 0.2, 0.3]
    adopted_noise_dex: 0.1
    bins: [25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90, 100, 120, 150, 175, 200, 250, 300, 400, 500, 700]
    plateau_bins: [40, 80]
    examples:
      - {bins: 60, ln_length_squared: -8.55}
      - {bins: 150, ln_length_squared: -9.62}
      - {bins: 700, ln_length_squared: -11.1}
  variance:
    copies: 1000
    excluded: [XO-3 b, HAT-P-2 b]
