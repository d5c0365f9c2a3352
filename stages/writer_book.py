"""Vet the slot model's samples: data/generated/phrases -> models/writer/book, and `write`'s lines in data/generated."""

from pathlib import Path

from joblingua.files.atomic import new_folder
from joblingua.pipeline.params import param
from joblingua.pipeline.stage import is_skipped, run_stage, skip, write_counts
from joblingua.writer.phrase_book import write_book
from joblingua.writer.training.paper.lines import DEV, TEST, load_lines, save_lines
from joblingua.writer.training.slots.book import book_from_samples, coverage, write_from

CANDIDATES = Path("data/generated/phrases")
SPLIT = Path("data/split/benefits")
PROBES = Path("data/split/places")
BOOK = Path("models/writer/book")
FROM_TRAINED = Path("data/generated/trained_book")
FROM_BUNDLED = Path("data/generated/bundled_book")


def main() -> None:
    if is_skipped(CANDIDATES):
        return skip("there is no slot model", BOOK, FROM_TRAINED, FROM_BUNDLED)
    book, tallies = book_from_samples(CANDIDATES / "phrases.jsonl", param("writer.min_phrases", int))
    with new_folder(BOOK) as draft:
        write_book(draft / "book.txt", book)
        write_counts(draft, **tallies, dev_and_test_lines=coverage(book, load_lines(SPLIT, DEV, TEST)))
    lines = [*load_lines(SPLIT, DEV, TEST), *load_lines(PROBES)]
    for source, folder in ((book, FROM_TRAINED), (None, FROM_BUNDLED)):
        with new_folder(folder) as draft:
            save_lines(draft, write_from(source, lines))


if __name__ == "__main__":
    run_stage(main)
