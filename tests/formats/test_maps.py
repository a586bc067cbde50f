import gzip
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from modstore import InputError
from modstore.formats.annotations.maps import read_map
from modstore.formats.annotations.pathway import Gene, Line
from modstore.formats.files import InputFile
from tests.helpers import write

MAPS = Path(__file__).parents[2] / "fixtures" / "maps"
KGML = (MAPS / "toy00010.xml").read_text(encoding="utf-8")
GPML = (MAPS / "toy_2013a.gpml").read_text(encoding="utf-8")
DOCTYPE = '<!DOCTYPE pathway SYSTEM "KGML_v0.7.2_.dtd">'


def read(text):
    return read_map(InputFile(Path("map.xml"), text if isinstance(text, bytes) else text.encode()))


def genes_of(pathway):
    return [(gene.id, gene.label) for shape in pathway.shapes for gene in shape.genes]


def test_kgml_gives_each_gene_of_a_box_and_the_symbol_of_the_first():
    pathway = read(KGML)
    assert (pathway.term, pathway.name) == ("toy00010", "Toy metabolism")
    others = [(f"10{number}", f"ENZ{number}") for number in range(3, 7)]
    assert genes_of(pathway) == [("101", "ENZ1"), ("102", None), *others]


def test_kgml_lines_follow_reactions_and_relations_from_edge_to_edge():
    assert read(KGML).lines == [
        Line([(200, 200), (260, 200)]),
        Line([(75.5, 100), (45.5, 100)]),
        Line([(124.5, 100), (154.5, 100)], "arrow"),
        Line([(100, 188), (100, 110)], "bar"),
    ]


def test_both_versions_of_gpml_give_the_same_map():
    pathway = read(GPML)
    assert pathway == read_map(InputFile(MAPS / "toy_2021.gpml"))
    assert (pathway.term, pathway.name) == ("WP99999", "Toy signalling")
    assert genes_of(pathway) == [("101", "Kinase α"), (None, "Enz3"), ("HGNC:104", "TF1")]  # noqa: RUF001
    assert [(s.role, s.x, s.y) for s in pathway.shapes[-2:]] == [
        ("group", 100, 60),
        ("state", 330, 190),
    ]
    (line,) = pathway.lines
    assert list(dict.fromkeys(line.points)) == [(130, 50), (300, 50), (300, 190)]
    assert (line.head, line.tail, line.is_dashed) == ("bar", None, True)


def test_a_number_of_another_database_is_no_entrez_id():
    assert read(GPML.replace("Entrez Gene", "OMIM")).shapes[0].genes[0].id is None
    assert read(KGML.replace("toy:103", "sce:YAL001C")).shapes[1].genes == (
        Gene("YAL001C", "ENZ3"),
    )


@pytest.mark.parametrize(
    "saved",
    [GPML.encode("utf-16"), GPML.encode("utf-8-sig"), gzip.compress(GPML.encode()), f"\n{GPML}"],
    ids=["utf-16", "bom", "gzip", "blank line"],
)
def test_a_map_is_the_same_however_it_was_saved(saved):
    assert read(saved) == read(GPML)


def test_the_address_of_a_doctype_is_not_opened():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    broken = write("own.dtd", "This would be an error, if it were read.")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            for address in (f"http://127.0.0.1:{server.server_port}/kgml.dtd", broken.as_uri()):
                assert read(KGML.replace("KGML_v0.7.2_.dtd", address)) == read(KGML)
        finally:
            server.shutdown()
    assert asked == []


def test_entities_are_refused_and_bring_in_no_file():
    other = write("other.txt", "private words").as_uri()
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for declared, old, new in [
        (f'<!ENTITY e SYSTEM "{other}">', "Toy metabolism", "&e;"),
        (f'<!ENTITY e SYSTEM "{other}">', "</pathway>", "&e;</pathway>"),
        (f'<!ENTITY % e SYSTEM "{other}"> %e;', "", ""),
        (f'<!ENTITY e0 "text">{growing}', "Toy metabolism", "&e9;"),
    ]:
        with pytest.raises(InputError, match=r"(?i)entit") as caught:
            read(KGML.replace(DOCTYPE, f"<!DOCTYPE pathway [{declared}]>").replace(old, new))
        assert "private" not in str(caught.value)


def test_a_doctype_supplies_no_default_values():
    declared = '<!DOCTYPE pathway [<!ATTLIST pathway title CDATA "Supplied">]>'
    text = KGML.replace(DOCTYPE, declared).replace(' title="Toy metabolism"', "")
    assert read(text).name == "toy00010"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (KGML[:900], "not valid XML"),
        ("<html><body>Not found</body></html>", "neither KGML nor GPML"),
        (KGML.replace('x="300"', 'x="1e999"'), "line 17.*cannot be '1e999'"),
        (GPML.replace(' CenterX="300"', ""), "is missing"),
        (KGML.replace("200,200,260,200", "200,200,260"), "two points"),
        ("<pathway>" + "<entry>" * 5000, "not valid XML"),
        (
            KGML.replace("toy:105", "toy:1 " * 500).replace(
                '<graphics name="ENZ5"', '<graphics x="1" y="1"/>' * 500 + "<graphics"
            ),
            "more than 200,000",
        ),
    ],
    ids=["cut", "page", "far", "unplaced", "line", "deep", "many"],
)
def test_a_bad_map_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
