"""A toy language pair that a tiny Sockeye model learns in seconds: word for word, with a few copied signs."""

from random import Random

from joblingua.text.truecasing import Truecaser
from joblingua.translator.corpora.pairs import Pair
from joblingua.translator.engines.interface import Decoding
from joblingua.translator.engines.packaging import Packaging
from joblingua.translator.engines.sockeye.subwords import BpeSettings, learn_subwords
from joblingua.translator.engines.sockeye.truecasers import write_truecasers
from joblingua.translator.training.examples import training_examples, validation_examples
from joblingua.translator.training.sockeye.options import Architecture, Training
from joblingua.translator.training.sockeye.training import TrainingJob, train_sockeye

GENERIC_WORDS = {
    "dog": "Hund",
    "house": "Haus",
    "sea": "Meer",
    "Meer": "Meer",  # Real models copy names, which constrained search relies on to place a term.
    "red": "rot",
    "old": "alt",
    "and": "und",
    "<ph1>": "<ph1>",
}
DOMAIN_WORDS = {"cook": "Koch", "nurse": "Pfleger", "wage": "Lohn", "job": "Stelle", "EFZ": "EFZ", "skilled": "gelernt"}
ARCHITECTURE = Architecture(encoder_layers=1, decoder_layers=1, width=48, feed_forward=64, heads=4, max_tokens=16)
TRAINING = Training(
    updates=300,
    batch_tokens=256,
    learning_rate=0.01,
    schedule="linear-decay",
    warmup=30,
    dropout=0,
    label_smoothing=0,
    checkpoint_interval=150,
    from_german_share=0,
)


def toy_pairs(words, count, seed):
    rng = Random(seed)
    sentences = [rng.sample(list(words), rng.randint(1, 4)) for _ in range(count)]
    return [
        Pair("en", " ".join(words[word] for word in sentence), " ".join(sentence), document=number)
        for number, sentence in enumerate(sentences)
    ]


def prepare(folder):
    """Learn the BPE model and the truecasers in `folder`."""
    pairs = toy_pairs(GENERIC_WORDS | DOMAIN_WORDS, 100, seed=0)
    learn_subwords((text for pair in pairs for text in pair[1:3]), ["de", "en"], BpeSettings(merges=100), folder)
    write_truecasers(folder, {"de": Truecaser.learn("de", []), "en": Truecaser.learn("en", GENERIC_WORDS)})
    return Packaging(
        folder, folder, ["en"], Decoding(beam=1, no_repeat=0, int8=False), concatenates=False, dataset="toy"
    )


def train(packaging, folder, training=TRAINING, words=GENERIC_WORDS, **options):
    """Train in `folder`/work, validate on the generic words, and return the model's folder."""
    work, model = folder / "work", folder / "model"
    work.mkdir(exist_ok=True)
    model.mkdir(exist_ok=True)
    examples = training_examples(toy_pairs(words, 2000, seed=1), 0, Random(1))
    validation = validation_examples(toy_pairs(GENERIC_WORDS, 50, seed=2), 50)
    train_sockeye(TrainingJob(ARCHITECTURE, training, packaging.bpe, 1, **options), examples, validation, work, model)
    return model
