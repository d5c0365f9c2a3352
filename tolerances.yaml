# How far each headline metric may fall, in its own unit, before the gate fails.
# A trained network differs from machine to machine as it does from seed to seed. Its tolerances come from
# benchmarks/seed_noise.py on the sample at quick. The other scores repeat exactly, but for rounding.
format: 1
metrics/classifier.json:
  real_ads_f1: 0.005
  german_f1: 0.005
  foreign_f1: 0.005
metrics/reader.json:
  occupation_accuracy: 0.005
  occupation_confidence: 0.005
  zone_accuracy: 0.005
  skill_f1: 0.005
metrics/translator.json:
  real_ads_f1_without_title_memory: 0.526
  real_ads_f1: 0.239
  classifier_f1: 0.313
  bleu: 13.229
metrics/writer.json:
  input_accuracy: 0.063
  language_accuracy: 0.039
  write_accuracy: 0.02
metrics/fixed.json:  # track: checkout
  translation_chrf: 0.2
  extract_recall: 0
  extract_restraint: 0
  check_passes_true: 0
  check_stops_false: 0
  write_coverage: 0
