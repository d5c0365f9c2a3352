"""Translate the training lines, and clean them again: data/split/to_translate -> data/synthetic/benefits_translated."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import scaled
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.training.paper.cleaning import clean_lines, only_new
from joblingua.writer.training.paper.language import candidate_languages
from joblingua.writer.training.paper.lines import TRAIN, load_lines, save_lines
from joblingua.writer.training.paper.translating import TranslationModels, translate_lines

SELECTED = Path("data/split/to_translate")
TRANSLATED = Path("data/synthetic/benefits_translated")


def main() -> None:
    if is_skipped(SELECTED):
        return skip("there are no lines to translate", TRANSLATED)
    from joblingua.writer.training.model.translation import translate_texts

    models = scaled("writer.translation_models", TranslationModels)
    known = load_lines(SELECTED)
    lines, translating = translate_lines(load_lines(SELECTED, TRAIN), models, translate_texts)
    lines, cleaning = clean_lines(lines, candidate_languages([*known, *lines]))
    lines, deduplicating = only_new(lines, known)
    with new_folder(TRANSLATED) as draft:
        save_lines(draft, lines)
        write_counts(draft, translating=translating, cleaning=cleaning, deduplicating=deduplicating)


if __name__ == "__main__":
    run_stage(main)
