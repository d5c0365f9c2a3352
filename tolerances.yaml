# tolerances.yaml: how far each headline metric may fall, in its own unit, before the metrics gate fails.
# From benchmarks/seed_noise.py on sample at quick, over the 10 runs noted.
format: 1
metrics/writer.json:
  input_accuracy: 0.063  # 0.878, 0.835, 0.835, 0.844, 0.870, 0.844, 0.817, 0.844, 0.817, 0.844
  language_accuracy: 0.039  # 1.000, 0.983, 0.983, 1.000, 1.000, 1.000, 0.983, 0.991, 0.965, 1.000
  write_accuracy: 0.02  # 1.000, 1.000, 1.000, 1.000, 1.000, 1.000, 1.000, 1.000, 1.000, 1.000
metrics/translator.json:
  classifier_f1: 0.129  # 0.887, 0.969, 0.978, 0.931, 0.943, 0.858, 0.962, 0.962, 0.978, 0.927
  real_ads_f1_without_title_memory: 0.129  # As above. The title memory would hide a broken translator.
  bleu: 11.14  # 28.630, 33.530, 34.860, 31.950, 35.810, 28.470, 34.390, 30.990, 40.140, 32.780
