import pytest

from modstore.errors import InputError
from modstore.formats.files import InputFile
from modstore.ingest import references
from tests.helpers import column

LOADS = [
    ("network", "arabidopsis/agris.txt.gz", "67 regulators"),
    ("network", "arabidopsis/network.tsv.gz", "192,385 edges from 688 regulators"),
    ("network", "human/collectri.csv", "5,818 of the edges repressing"),
    ("network", "human/dorothea.tsv.gz", "454,504 edges from 1,333 regulators"),
    ("network", "human/jaspar_network.tsv.gz", "187,506 edges"),
    ("network", "human/trrust.tsv", "1,922 of the edges repressing"),
    ("network", "yeast/drem_grid.txt.gz", "22,167 edges"),
    ("network", "yeast/yeastract_2010.tsv.gz", "48,082 edges from 183 regulators"),
    ("network", "yeast/yeastract_2013.tsv.gz", "201,974 edges"),
    ("names", "human/hgnc.txt.gz", "41,562 genes, leaving out 1,179 withdrawn"),
    ("names", "yeast/SGD_features.tab.gz", "8,705 genes"),
    ("ontology", "go/go_2012.obo.gz", "35,520 terms"),
    ("ontology", "go/go-basic_2022.obo.gz", "obsolete"),
    ("ontology", "go/goslim_yeast.obo.gz", "obsolete"),
    ("annotations", "arabidopsis/go_associations.txt.gz", "34,284 genes"),
    ("annotations", "arabidopsis/go_bp.gmt.gz", "310,553 annotations"),
    ("annotations", "formats/tair_partial.gaf.gz", "46,986 annotations"),
    ("annotations", "human/go_annotations.tsv.gz", "346,417 annotations"),
    ("annotations", "human/go_bp.gmt.gz", "738,179 annotations"),
    ("annotations", "human/hallmark.gmt", "7,324 annotations"),
    ("annotations", "human/reactome.gmt.gz", "121,184 annotations"),
    ("annotations", "human/tf_perturbations.gmt.gz", "107,000 annotations"),
    ("annotations", "yeast/go_bp.gmt.gz", "147,025 annotations"),
    ("annotations", "yeast/sgd_2011.gaf.gz", "83,648 annotations"),
    ("annotations", "yeast/sgd_2022.gaf.gz", "118,386 annotations"),
]


def read(kind, path):
    return getattr(references, f"{kind}_content")(InputFile(path))


@pytest.mark.parametrize(("kind", "file", "expected"), LOADS)
def test_each_file_loads_whole(data, kind, file, expected):
    description = read(kind, data / file).description
    assert expected in description
    assert "bad row" not in description


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("network", "yeast/heat.tsv"),
        ("network", "yeast/go_bp.gmt.gz"),
        ("network", "yeast/stress_samples.tsv"),
        ("network", "arabidopsis/go_associations.txt.gz"),
        ("names", "yeast/heat.tsv"),
        ("names", "yeast/yeastract_2010.tsv.gz"),
        ("names", "human/trrust.tsv"),
        ("names", "human/hallmark.gmt"),
        ("annotations", "yeast/yeastract_2010.tsv.gz"),
        ("annotations", "yeast/SGD_features.tab.gz"),
    ],
)
def test_a_file_of_another_kind_is_refused(data, kind, file):
    with pytest.raises(InputError, match=r", line \d+: "):
        read(kind, data / file)


def test_a_gaf_is_names_enough_for_yeast(data, store):
    store.add("network", data / "yeast/yeastract_2010.tsv.gz")
    store.add("annotations", data / "yeast/sgd_2011.gaf.gz")
    regulators = column(store, "SELECT DISTINCT regulator FROM regulations")
    targets = set(column(store, "SELECT DISTINCT target FROM regulations"))
    assert "YKL112W" in regulators
    assert sum(regulator in targets for regulator in regulators) >= 175
