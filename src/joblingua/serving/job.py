"""What a run translates with, as plain values that a journal can compare and another machine can open."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblingua.errors import InputError
from joblingua.files.journal import Batch
from joblingua.files.reading import Row
from joblingua.languages import LANGUAGES, language_code
from joblingua.ml.cache import model_identity
from joblingua.serving.models import EngineOnDemand, choose_translator, warn_of_sample
from joblingua.translator.engines.opening import is_export
from joblingua.translator.engines.packaging import read_export
from joblingua.translator.glossary import Glossary, read_terms
from joblingua.translator.guards.meaning import Verifier
from joblingua.translator.rows import RefusedAd, TranslatedAd, translate_rows
from joblingua.translator.translating import AdTranslator, AdWarning

if TYPE_CHECKING:
    from joblingua.ml.encoder import Encoder


@dataclass(frozen=True)
class TranslationJob:
    model: str
    terms: list[dict[str, str]]
    beam: int | None
    int8: bool | None
    swiss_spelling: bool
    language: str | None
    inside_german: bool
    verify: bool = False

    @classmethod
    def of(
        cls,
        model: str | Path | None,
        glossary: Path | None = None,
        beam: int | None = None,
        int8: bool | None = None,
        swiss_spelling: bool | None = None,
        language: str | None = None,
        inside_german: bool = True,
        verify: bool = False,
    ) -> "TranslationJob":
        """Check a command's options, and fill in what they leave to the project and the model."""
        if beam is not None and beam < 1:
            raise InputError(f"--beam is {beam}. It must be 1 or more.")
        if language and not language_code(language):
            raise InputError(f"--language {language} is not known. Use one of {', '.join(LANGUAGES)}.")
        name = choose_translator(model)
        manifest = read_export(Path(name)) if is_export(name) else {}
        warn_of_sample(name, manifest.get("dataset"))
        swiss = manifest.get("swiss_spelling", False) if swiss_spelling is None else swiss_spelling
        terms = read_terms(glossary) if glossary else []
        return cls(name, terms, beam, int8, swiss, language_code(language or ""), inside_german, verify)

    def settings(self) -> dict[str, Any]:
        """Everything that decides the results, beside the rows."""
        weights = [model_identity(self.model.replace("{language}", code)) for code in LANGUAGES]
        encoder = _encoder().identity if self.verify else None
        return asdict(self) | {"weights": sorted(set(weights)), "verifier": encoder, "joblingua": version("joblingua")}

    @cached_property
    def _translator(self) -> AdTranslator:
        engine = EngineOnDemand(self.model, self.beam, self.int8)
        verifier = Verifier(_encoder()) if self.verify else None
        # An export has learnt its team's own titles.
        everyday_titles = not is_export(self.model)
        return AdTranslator(engine, Glossary(self.terms), None, self.swiss_spelling, verifier, everyday_titles)

    def __call__(self, batch: Batch) -> list[dict[str, Any]]:
        return [to_record(ad) for ad in translate_rows(batch, self._translator, self.language, self.inside_german)]


def _encoder() -> "Encoder":
    from joblingua.ml.encoder import open_encoder

    return open_encoder()


def to_record(ad: Any) -> dict[str, Any]:
    """A result without its row."""
    if isinstance(ad, RefusedAd):
        return {"refused": str(ad)}
    fields = {name: value for name, value in vars(ad).items() if name != "row"}
    return fields | {"warnings": [asdict(warning) for warning in ad.warnings]}


def from_record(row: Row, record: dict[str, Any], kind: Callable[..., Any] = TranslatedAd) -> Any:
    if "refused" in record:
        return RefusedAd(record["refused"]).of(row)
    return kind(row, **record | {"warnings": tuple(AdWarning(**warning) for warning in record["warnings"])})
