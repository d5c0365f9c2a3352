format: 1
changes:
- file: metrics/translator.json
  metric: real_ads_f1_without_title_memory
  before: 0.8788
  after: 0.7091
  reason: The sample's translator was trained on another processor, from the 
    same data and params.
