"""A baseline that needs no translation: logistic regression on multilingual sentence embeddings of German ads."""

from collections.abc import Sequence
from typing import Any

from joblingua.classifier.prediction import Prediction

MAX_TOKENS = 128
BATCH = 32


class EmbeddingClassifier:
    """Reads the start of an ad, in any language that the encoder knows."""

    def __init__(self, model: str, texts: Sequence[str], fields: Sequence[str]) -> None:
        import torch
        from sklearn.linear_model import LogisticRegression
        from transformers import AutoModel, AutoTokenizer

        self._tokenizer = AutoTokenizer.from_pretrained(model)
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self._encoder = AutoModel.from_pretrained(model, use_safetensors=True).to(device).eval()
        self._regression = LogisticRegression(C=10, max_iter=2000, class_weight="balanced").fit(
            self._embed(texts), fields
        )

    def __call__(self, texts: Sequence[str]) -> list[Prediction]:
        if not texts:
            return []
        chances = self._regression.predict_proba(self._embed(texts))
        return [Prediction(str(self._regression.classes_[row.argmax()]), round(float(row.max()), 4)) for row in chances]

    def _embed(self, texts: Sequence[str]) -> Any:
        import torch

        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        means = []
        for start in range(0, len(order), BATCH):
            chosen = [texts[index] for index in order[start : start + BATCH]]
            batch = self._tokenizer(chosen, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
            batch = batch.to(self._encoder.device)
            with torch.inference_mode():
                states = self._encoder(**batch).last_hidden_state  # (texts, tokens, width)
            means.append((states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1))
        return torch.nn.functional.normalize(torch.cat(means)).cpu()[torch.tensor(order).argsort()].numpy()
