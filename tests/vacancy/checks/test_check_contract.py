import pytest

from joblingua.vacancy.checks.text import check_text
from joblingua.vacancy.fields import Contract, Vacancy

LINES = {
    Contract.PERMANENT: [
        "Direct een vast contract",
        "Een vaste, uitdagende baan met uitzicht op doorgroei",
        "De mogelijkheid om thuis te werken en een contract voor onbepaalde tijd",
        "Geen tijdelijk contract, maar een vast dienstverband",
        "Een vast contract met een proeftijd van 2 maanden",
        "Na je sollicitatie krijg je meteen een vast contract",
        "No experience needed for this permanent, full-time role",
        "The position is permanent",
        "Dit is geen tijdelijke baan voor zes maanden",
        "A permanent contract and temporary housing",
        "A permanent job for someone with 3 years of experience",
        "Eine unbefristete Festanstellung",
        "Die Stelle ist nicht befristet",
        "Un CDI, pas un CDD",
        "Contrat à durée indéterminée, télétravail possible",
        "Assunzione diretta a tempo indeterminato",
    ],
    Contract.TEMPORARY: [
        "Een jaarcontract met kans op verlenging",
        "Een tijdelijke functie met een vast salaris en vaste werktijden",
        "Een contract voor de duur van 7 maanden",
        "Een tijdelijk contract zonder uitzicht op vast",
        "Een jaarcontract; een vast contract is niet mogelijk",
        "A one-year contract",
        "A fixed-term role that will not lead to a permanent contract",
        "This is not a permanent position",
        "Auf zwei Jahre befristet",
        "Keine Festanstellung, sondern ein befristeter Vertrag",
        "Un CDD de 6 mois",
        "Ce n'est pas un CDI mais une mission d'intérim",
        "Contratto a tempo determinato di 12 mesi",
    ],
    Contract.TEMPORARY_TO_PERMANENT: [
        "Uitzicht op vast",
        "Een jaarcontract dat bij goed functioneren wordt omgezet in een vast contract",
        "Je begint met een jaarcontract. Daarna volgt een vast dienstverband.",
        "Een vast contract behoort tot de mogelijkheden",
        "A temp-to-perm role",
        "A temporary contract with a view to a permanent one",
        "A 12-month contract that may become permanent",
        "A permanent contract after one year",
        "Zunächst befristet, mit Aussicht auf Festanstellung",
        "Befristete Stelle mit Option auf Übernahme",
        "CDD pouvant déboucher sur un CDI",
        "Intérim en vue d'un CDI",
        "Tempo determinato con possibilità di trasformazione a tempo indeterminato",
        "Contratto iniziale di 6 mesi, scopo assunzione",
    ],
    Contract.INTERNSHIP: [
        "Een stage van 6 maanden met kans op een vast contract",
        "A six-month internship contract",
        "Ein bezahltes Praktikum",
        "Un stage de fin d'études",
        "Tirocinio finalizzato all'assunzione",
    ],
    Contract.FREELANCE: [
        "Een opdracht voor een zzp'er",
        "You work on a freelance basis",
        "Freie Mitarbeit auf Honorarbasis",
        "Une mission en tant qu'indépendant",
        "Collaborazione con partita IVA",
    ],
    None: [
        "Een vast team en een vast salaris",
        "Je stelt de planning vast en bewaakt die in overleg met de klant",
        "Permanent education at an early stage of your career",
        "We have vast experience",
        "Wir schulen Sie intern und zahlen ein festes Gehalt",
        "Un salaire fixe et une formation permanente",
        "Geen stage",
        "Noteer dit vast in je agenda",
        "Similar role: 4 years (required)",
        "Freelancers are not allowed",
    ],
}


@pytest.mark.parametrize(("contract", "text"), [(kind, text) for kind, texts in LINES.items() for text in texts])
def test_line_passes_for_its_own_contract_alone(contract, text):
    assert [kind for kind in Contract if not check_text(Vacancy(contract=kind), text)] == [contract] * bool(contract)


@pytest.mark.parametrize(
    ("text", "kind", "found"),
    [
        ("We cannot offer a permanent contract", "negated", "not permanent"),
        ("Non è previsto un contratto a tempo indeterminato", "negated", "not permanent"),
        ("Ein befristeter Vertrag", "wrong", "temporary"),
        ("Een leuke baan", "missing", None),
    ],
)
def test_says_what_it_found(text, kind, found):
    (problem,) = check_text(Vacancy(contract=Contract.PERMANENT), text)
    assert (problem.field, problem.kind, problem.expected, problem.found) == ("contract", kind, "permanent", found)
