"""How large a user's file may be in each respect. docs/formats.md states the same figures."""

from joblingua.errors import InputError

MAX_CELL_CHARACTERS = 1_000_000
MAX_RECORD_CHARACTERS = 16_000_000
MAX_NESTING = 64
MAX_ARCHIVE_BYTES = 20_000_000_000
MAX_WORKBOOK_BYTES = 500_000_000
# Text packs about 4 to 1 and a workbook 20 to 1. Small files may pack better, and do no harm.
MAX_PACKING_RATIO = 200
HARMLESS_BYTES = 50_000_000


def too_long(place: str, what: str, limit: int) -> InputError:
    return InputError(f"{place}: {what} is longer than the limit of {limit:,} characters. Shorten or remove it.")


def too_deep(place: str) -> InputError:
    return InputError(f"{place} is nested deeper than the limit of {MAX_NESTING} levels. Export it flatter.")


def check_unpacked_size(name: str, packed: int, unpacked: int, most: int = MAX_ARCHIVE_BYTES) -> None:
    limit = min(most, max(HARMLESS_BYTES, MAX_PACKING_RATIO * packed))
    if unpacked > limit:
        raise InputError(
            f"{name} unpacks to more than the limit of {limit // 1_000_000:,} MB for a file of its kind and size. "
            "If you trust it, unpack it or save it as CSV."
        )
