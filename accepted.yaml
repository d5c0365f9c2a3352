format: 1
changes:
- file: metrics/reader.json
  metric: zone_accuracy
  before: 0.6
  after: 0.5
  reason: One of ten dev lines changed when the zone model's headings were given
    more weight.
