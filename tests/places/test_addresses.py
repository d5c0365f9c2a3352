"""An address's street and locality."""

import pytest

from joblingua.places.addresses import split_address


@pytest.mark.parametrize(
    ("address", "street", "locality"),
    [
        ("Hauptstraße 1\n10115 Berlin\nDeutschland", "Hauptstraße 1", "10115 Berlin, Deutschland"),
        ("Hauptstrasse 1 8000 Zürich", "Hauptstrasse 1", "8000 Zürich"),
        ("Dorfstrasse 2, 8999 Xyzikon", "Dorfstrasse 2", "8999 Xyzikon"),
        ("12, rue de Paris, 35000 Rennes", "12 rue de Paris", "35000 Rennes"),
        ("Via Roma, 12, 20121 Milano (MI)", "Via Roma 12", "20121 Milano (MI)"),
        ("Dorpsstraat 1, 3731 DE BILT", "Dorpsstraat 1", "3731 DE BILT"),
        ("10 High Street, Leeds LS1 4AB", "10 High Street", "Leeds, LS1 4AB"),
        ("Oxford Road, Manchester", "Oxford Road", "Manchester"),
        ("Markt 3, Gouda", "Markt 3", "Gouda"),
        ("Rennes - 35", "", "Rennes, 35"),
        ("Paris 15", "", "Paris 15"),
        ("10115", "", ""),
        ("", "", ""),
    ],
)
def test_parts_the_street_from_the_locality(address, street, locality):
    assert split_address(address) == (street, locality)


@pytest.mark.parametrize("street", ["Markt 3", "Neumarkt 2", "Nordstrasse 16/18", "Rue de Lausanne", "Am Markt"])
def test_a_street_alone_names_no_place(street):
    assert split_address(street) == (street, "")
