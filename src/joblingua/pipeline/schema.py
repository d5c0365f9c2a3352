"""The whole of params.yaml, checked before any work starts, with the data set and the models that it names."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from joblingua.classifier.own import ClassifierSettings
from joblingua.errors import InputError
from joblingua.ml.hub import require_model
from joblingua.pipeline.dataset import find_tables
from joblingua.pipeline.params import param
from joblingua.settings import Settings
from joblingua.translator.engines.pretrained.models import Names, name_for
from joblingua.translator.training.settings import BaselineSettings, TranslatorScale, TranslatorSettings
from joblingua.writer.training.settings import WriterScale, WriterSettings, needed_models


class Scale(Settings):
    writer: WriterScale
    translator: TranslatorScale


class Params(Settings):
    dataset: str
    scale: str
    seed: Annotated[int, Field(ge=0, lt=2**31)]
    writer: WriterSettings
    translator: TranslatorSettings
    classifier: ClassifierSettings
    baselines: BaselineSettings
    scales: dict[str, Scale]

    @model_validator(mode="after")
    def _scale_is_defined(self) -> Self:
        if self.scale not in self.scales:
            raise ValueError(f"scale is {self.scale!r}. Use one of {', '.join(self.scales)}")
        return self


def check_params() -> Params:
    params = param("", Params)
    tables = find_tables(params.dataset)
    if "benefits" in tables or params.writer.mine_ads:
        for key, name in needed_models(params.writer, params.scales[params.scale].writer).items():
            require_model(name, f"scales.{params.scale}.writer.{key}")
    if "ads" in tables:
        _check_translator(params, set(tables))
    return params


def _check_translator(params: Params, tables: set[str]) -> None:
    translator = params.translator
    if params.baselines.embedding_model:
        require_model(params.baselines.embedding_model, "baselines.embedding_model")
    for language, name in translator.spacy_pipelines.items():
        if not (Path(name) / "config.cfg").is_file() and not (name.isidentifier() and find_spec(name)):
            raise InputError(
                f"params.yaml: translator.spacy_pipelines.{language} is {name!r}, which is neither an installed "
                "spaCy pipeline nor the folder of one."
            )
    if params.classifier.kind == "multilingual":
        require_encoder(params)
    if translator.engine == "none":
        return
    if translator.engine == "pretrained":
        _check_pretrained(params, tables)
    elif "generic" not in tables:
        has_other_work = "benefits" in tables or params.writer.mine_ads or params.baselines.embedding_model
        if tables & {"domain", "terms"} or not (has_other_work or params.classifier.kind == "multilingual"):
            raise InputError(
                f"The data set {params.dataset} has ads but no generic table, which Sockeye needs. "
                "Add one, or set translator.engine to pretrained, or to none with classifier.kind multilingual."
            )
        return
    elif not find_spec("sockeye"):
        raise InputError("Training needs Sockeye. Install it with: pip install --no-deps sockeye==3.1.34")
    if translator.adaptation != "none" and not (
        "domain" in tables or ("terms" in tables and translator.train_on_terms)
    ):
        raise InputError(
            f"params.yaml: translator.adaptation is {translator.adaptation}, but the data set {params.dataset} has no "
            "domain or terms table to adapt on. Add one, or set it to none."
        )
    if translator.glossary != "none" and "glossary" not in tables and not translator.terms_in_glossary:
        raise InputError(
            f"params.yaml: translator.glossary is {translator.glossary}, but the data set {params.dataset} has no "
            "glossary table. Add one, or set it to none."
        )


def _check_pretrained(params: Params, tables: set[str]) -> None:
    translator = params.translator
    if "generic" not in tables and (translator.adaptation in ("mixed", "ewc") or translator.synthetic != "none"):
        raise InputError(
            f"params.yaml: this variant needs generic text, but the data set {params.dataset} has no generic table. "
            "Add one, or set translator.adaptation to finetune or none, and translator.synthetic to none."
        )
    if translator.glossary == "constrained":
        raise InputError("params.yaml: translator.glossary is constrained, which needs Sockeye. Use placeholders.")
    require_pretrained(params)


def require_encoder(params: Params) -> None:
    require_model(params.classifier.encoder, "classifier.encoder")


def require_pretrained(params: Params) -> None:
    """Refuse a variant of the pretrained engine whose models cannot be had."""
    translator, pretrained = params.translator, params.scales[params.scale].translator.pretrained
    needed: dict[str, Names] = {"model": pretrained.model}
    if translator.synthetic != "none" or (pretrained.adapt.from_german_share and translator.adaptation != "none"):
        needed["reverse_model"] = pretrained.reverse_model
    for key, names in needed.items():
        full_key = f"scales.{params.scale}.translator.pretrained.{key}"
        for language in translator.languages:
            if not (name := name_for(names, language)):
                raise InputError(
                    f"params.yaml: {full_key} names no model for {language}, and this variant needs one. "
                    f"Add one, or take {language} out of translator.languages."
                )
            require_model(name, full_key)
