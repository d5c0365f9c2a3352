# How far each headline metric may fall, in its own unit, before the metrics gate fails.
# These are placeholders and not measured. benchmarks/seed_noise.py prints this file with measured ones.
format: 1
metrics/writer.json:
  input_accuracy: 0.1
  language_accuracy: 0.1
metrics/translator.json:
  classifier_f1: 0.1
  bleu: 10
