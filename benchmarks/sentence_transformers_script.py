"""What a user would write in the coder's place: embed each ad, and take the nearest unit group's name.

python benchmarks/sentence_transformers_script.py ADS.jsonl title|ad
"""

import json
import sys
from pathlib import Path

from sentence_transformers import SentenceTransformer

from joblingua.ml.encoder import DEFAULT_ENCODER
from joblingua.occupations.isco import group_names, unit_groups

ads = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").split("\n") if line]
texts = [ad["title"] if sys.argv[2] == "title" else f"{ad['title']}\n{ad['text']}" for ad in ads]
model = SentenceTransformer(DEFAULT_ENCODER, device="cpu")
names = model.encode(list(group_names().values()), batch_size=64, normalize_embeddings=True)
for column in (model.encode(texts, batch_size=64, normalize_embeddings=True) @ names.T).argmax(axis=1):
    print(unit_groups()[column])
