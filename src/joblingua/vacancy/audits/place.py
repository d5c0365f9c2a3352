"""Whether an ad puts the job where the vacancy does."""

from collections.abc import Sequence

from joblingua.vacancy.ads.ad import Ad
from joblingua.vacancy.audits.finding import Finding, contradiction
from joblingua.vacancy.checks.towns import km_outside, lies_in, split_qualifier, towns_meant
from joblingua.vacancy.fields import Vacancy
from joblingua.vacancy.gazetteer import Town, name_key, regions
from joblingua.vacancy.reading.places import Place
from joblingua.vacancy.reading.remote import Mode, settled_mode
from joblingua.vacancy.reading.statement import Force, Statement, strongest

# An ad that only says where the office or the client is may name the nearest town that people know.
_NEARBY_KM = 20
_KNOWN_ABROAD = 50_000


def audit_place(vacancy: Vacancy, ad: Ad) -> list[Finding]:
    stated = strongest(ad.places) if vacancy.places else []
    if not stated or any(_may_be(place, stated, ad) for place in vacancy.places):
        return []
    return [contradiction("place", vacancy.place, stated[0].value.name, stated[0])]


def _may_be(place: str, stated: Sequence[Statement[Place]], ad: Ad) -> bool:
    name = name_key(split_qualifier(place)[0])
    if any(lies_in(place, said.value, ad.language) or f" {name} " in f" {name_key(said.quote)} " for said in stated):
        return True
    meant = _comparable_towns(place, stated, ad.language)
    if not meant:
        return True
    if stated[0].force is Force.FIRM:
        return False
    if any(km_outside(meant, said.value.towns) < _NEARBY_KM for said in stated):
        return True
    return f" {name}" in f" {name_key(ad.text)}" or any(lies_in(place, said.value, ad.language) for said in ad.places)


def _comparable_towns(place: str, stated: Sequence[Statement[Place]], language: str | None) -> list[Town]:
    """None for a region, and none for a quarter or a site that the gazetteer knows only as a village abroad."""
    countries = {town.country for said in stated for town in said.value.towns}
    meant = [t for t in towns_meant(place, language) if t.country in countries or t.population >= _KNOWN_ABROAD]
    as_region = {region.country for region in regions(split_qualifier(place)[0])} & countries
    return [] if as_region and as_region.isdisjoint(town.country for town in meant) else meant


def audit_mode(vacancy: Vacancy, ad: Ad, says_not_remote: bool) -> list[Finding]:
    """Job boards call hybrid work remote, so only the two extremes contradict each other."""
    if not (vacancy.remote or vacancy.hybrid or says_not_remote):
        return []
    settled = settled_mode(ad.modes)
    if settled is None or settled.force is Force.PASSING:
        return []
    if vacancy.remote or vacancy.hybrid:
        field = "hybrid" if vacancy.hybrid else "remote"
        is_denied = settled.value is Mode.ON_SITE
        return [contradiction(field, f"{field} work", "no remote work", settled, "negated")] if is_denied else []
    return [contradiction("remote", "no remote work", "remote work", settled)] if settled.value is Mode.REMOTE else []
