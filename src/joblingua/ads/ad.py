"""The ad in a row: its title and text without markup or damage, and its language."""

from dataclasses import dataclass, field
from functools import cache, cached_property

from joblingua.ads.language import ad_language
from joblingua.ads.zones.model import ZoneModel, built_in_model
from joblingua.ads.zones.passages import Passage, Zone, zone_at
from joblingua.errors import RowError
from joblingua.files.cells import cell_text
from joblingua.files.reading import Row
from joblingua.outcomes import Notice
from joblingua.text.markup import one_line, strip_markup
from joblingua.text.repair import REPLACEMENT_CHARACTER, repair_encoding
from joblingua.text.umlauts import UmlautRestorer

AD_COLUMNS = ("id", "language", "title", "text")

_LOST_CHARACTER = Notice("lost_character", "The ad holds U+FFFD: a character was lost before it was saved.")


@dataclass(frozen=True)
class Ad:
    id: str
    title: str
    text: str
    """Plain text, with its lines and bullets."""
    language: str
    """One of `joblingua.languages.LANGUAGES`."""
    warnings: tuple[Notice, ...] = ()
    zone_model: ZoneModel | None = field(default=None, repr=False, compare=False)
    """A team's own model, in place of the built-in one."""

    @cached_property
    def zones(self) -> list[Passage]:
        """The whole text in order. A text of one term or one sentence is one passage of requirements."""
        return (self.zone_model or built_in_model()).split(self.text, self.language)

    def zone_at(self, offset: int) -> Zone:
        """The zone of the character at `offset` in `text`."""
        return zone_at(self.zones, offset)


def read_ad(row: Row, language: str | None = None, zone_model: ZoneModel | None = None) -> Ad:
    """`language` is a code that overrules the row's. An ad without words, or in another language, is a `RowError`."""
    title, text = one_line(_plain(row["title"])), _plain(row["text"])
    whole = f"{title}\n{text}"
    if not any(map(str.isalpha, whole)):
        advice = "Fill in the ad's text, or name its column with --map text=COLUMN."
        raise RowError(row.place, "", f"title and text hold no words. {advice}")
    language, warnings = (language, []) if language else ad_language(row, whole)
    if REPLACEMENT_CHARACTER in whole:
        warnings.insert(0, _LOST_CHARACTER)
    if (umlauts := _umlauts(language)).is_spelt_out(whole):
        title, text = umlauts.restore(title), umlauts.restore(text)
    return Ad(row.id, title, text, language, tuple(warnings), zone_model)


def single_row(text: str | None, title: str | None = None, language: str | None = None) -> Row:
    """The row of an ad that is given on its own."""
    cells = {"title": title, "text": text, "language": language}
    return Row(1, "The ad", {name: cell_text(value) for name, value in cells.items()})


def _plain(markup: str) -> str:
    return strip_markup(repair_encoding(markup))


@cache
def _umlauts(language: str) -> UmlautRestorer:
    return UmlautRestorer(language)
