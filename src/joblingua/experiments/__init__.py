"""Compare runs: a grid of variants as DVC experiments, and the gate on their metrics."""
