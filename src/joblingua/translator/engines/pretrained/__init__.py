"""The engine that starts from transformers translation models: Marian (Opus-MT), M2M100, NLLB and T5."""
