"""Numbers that are spelt out, such as `thirty-two` and `zwanzig`. text2num knows the grammar."""

from functools import lru_cache


@lru_cache(maxsize=10_000)
def spelt_number(words: str, language: str) -> int | None:
    """The number that all of `words` spell. None also for a language that text2num lacks."""
    from text_to_num import text2num

    try:
        return int(text2num(words.lower(), language))
    except ValueError:
        return None
