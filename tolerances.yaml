# tolerances.yaml: how far each headline metric may fall, in its own unit, before the metrics gate fails.
# From benchmarks/seed_noise.py on sample at quick, over the 3 runs noted.
format: 1
metrics/writer.json:
  input_accuracy: 0.074  # 0.817, 0.844, 0.870
  language_accuracy: 0.025  # 0.991, 1.000, 0.983
  write_accuracy: 0.02  # 1.000, 1.000, 1.000
metrics/translator.json:
  classifier_f1: 0.078  # 0.914, 0.932, 0.968
  bleu: 6.727  # 35.730, 31.280, 34.960
