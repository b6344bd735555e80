import pytest

from course_utils.tables import files, headers
from course_utils.tables.files import decode

WESTERN = [
    "Name;Größe\nMüller;1,5\n",
    "Student,ID\nJosé Núñez,1\nZoë,2\n",
    "réel;prévu\n1;2\n",
    "Søren Åberg,1\nFrançois,2\n",
    "Preis €;x\n1;2",
    "temp °C,m²\n1,2",
    "ÄÖÜ;ß\n1;2",
    '"O’Brien, Seán",1\n',
    "ist;modell\n" + "1,5;2,5\n" * 5000 + "São;1\n",
]


@pytest.mark.parametrize("codec", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", WESTERN, ids=range(len(WESTERN)))
def test_western_text_is_read_and_written_back(text, codec):
    read, named = decode(text.encode(codec))
    assert (read, read.encode(named)) == (text, text.encode(codec))


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("a,b\n1,2\n", ","),
        ("a;b\n1,5;2,5\n3,5;4,5\n", ";"),
        ("Sales, by week, 2024\n\na;b\n1,5;2,5\n3,5;4,5\n", ";"),
        ("Sales; a b\na,b\n1,2\n", ","),
        ("a\tb\r1,5\t2,5\r", "\t"),
        ("a|b\n1|2\n", "|"),
        ('a,b\n"a;b;c",1\n"d;e;f",2\n', ","),
        ("sep=;\na;b\n", ";"),
        ("a\n1\n", ","),
    ],
)
def test_the_separator_is_the_one_that_shows_the_header(text, mark, tmp_path):
    (path := tmp_path / "table.csv").write_bytes(text.encode())
    assert files.read(path, lambda row: headers.matches("ab", row))[0].separator == mark
