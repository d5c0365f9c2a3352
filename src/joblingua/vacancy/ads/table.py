"""The ad in a row of a table."""

from joblingua.files.reading import Row
from joblingua.languages import LANGUAGES, language_code
from joblingua.vacancy.ads.ad import Ad
from joblingua.vacancy.cells.words import RowError, refusal

AD_COLUMNS = ("id", "language", "title", "text")


def row_language(row: Row) -> str | None:
    code = language_code(row["language"]) if row["language"] else None
    if row["language"] and code is None:
        raise refusal(row, "language", f"is not supported. Use one of {', '.join(LANGUAGES)}.")
    return code


def read_ad(row: Row) -> Ad:
    """An empty ad would state nothing and contradict nothing, which says nothing about the real one."""
    if not row["text"] and not row["title"]:
        raise RowError(row.place, "text", "is empty. Fill in the ad's text, or name its column with --map text=COLUMN.")
    return Ad(row["text"], row["title"], row_language(row))
