import hashlib
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from modstore import UsageError
from modstore.fetch import DownloadError, fetch, sources
from modstore.fetch.addresses import ADDRESSES
from modstore.fetch.choices import ORGANISMS
from tests.fetch.service import GAF, Reply, static

ZENODO_PATH = "/zenodo/records/8192729/files/CollecTRI_regulons.csv?download=1"
MOUSE_PATH = (
    "/omnipath/interactions?datasets=collectri&organisms=10090&genesymbols=yes&loops=yes&format=tsv"
)
HEADER = b"source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_stimulation\tis_inhibition\n"


@pytest.mark.parametrize(
    ("organism", "file"),
    [
        ("yeast", "YEAST-mod"),
        ("S. cerevisiae", "YEAST-mod"),
        ("Homo_sapiens", "HUMAN-uniprot"),
        ("Mouse", "MOUSE-mod"),
        ("E. coli", "ECOLI-mod"),
        ("fission yeast", "SCHPO-mod"),
        ("anoca-uniprot", "ANOCA-uniprot"),
    ],
)
def test_an_organism_leads_to_its_file(service, organism, file):
    service.files[f"/go/annotations/gaf/{file}.gaf.gz"] = static(GAF)
    [fetched] = fetch("annotations", organism)
    assert (fetched.path.name, fetched.release) == (f"{file}.gaf.gz", "2026-06-19")


@pytest.mark.parametrize(
    ("what", "name", "message"),
    [
        ("annotations", "yaest", "Did you mean 'yeast'.*arabidopsis.*zebrafish"),
        ("annotations", "../YEAST-mod", "no organism"),
        ("annotations", None, "Name the organism.*human"),
        ("collectri", "yeast", "human, mouse, rat"),
        ("go", "yeast", "fetch annotations"),
        ("geo", "GPL90", "such as GSE"),
        ("geo", "GSE1/../2", "such as GSE"),
        ("geo", None, "such as GSE"),
        ("kegg", None, "go, annotations, collectri, orthologs, geo"),
    ],
)
def test_a_mistake_is_explained_without_asking_a_service(service, what, name, message):
    with pytest.raises(UsageError, match=message):
        fetch(what, name)
    assert service.log == []


@pytest.mark.parametrize("prefix", ["", "ftp://", "http://me:secret@"])
def test_a_mirror_must_be_a_plain_web_address(service, monkeypatch, prefix):
    monkeypatch.setenv("MODSTORE_GO_URL", service.url.replace("http://", prefix))
    with pytest.raises(UsageError, match="MODSTORE_GO_URL") as refusal:
        fetch("go")
    assert "secret" not in str(refusal.value)


def test_the_suggested_commands_work(caplog, command, store):
    fetch("go", out="my data")
    fetch("annotations", "yeast", out="my data")
    assert not store.path.exists()
    suggested = [shlex.split(line) for line in caplog.messages if "modstore add" in line]
    assert [command(*words[1:])[0] for words in suggested] == [0, 0]


def test_human_collectri_is_checked_and_downloaded_once(service, monkeypatch):
    network = b"source,target,weight\nMYC,TERT,1\n"
    service.files[ZENODO_PATH] = static(network)
    with pytest.raises(DownloadError, match="checksum"):
        fetch("collectri")
    monkeypatch.setattr(sources, "_COLLECTRI_MD5", hashlib.md5(network).hexdigest())
    service.log.clear()
    [first], [second] = fetch("collectri"), fetch("collectri", "human")
    assert (first.kind, first.release) == ("network", "Zenodo record 8192729")
    assert second.from_cache and service.statuses == [200]


def test_mouse_collectri_comes_from_omnipath(service):
    network = HEADER + b"P01108\tO70372\tMyc\tTert\tTrue\tFalse\n"
    service.files[MOUSE_PATH] = Reply(network, framing="chunked")
    [fetched] = fetch("collectri", "mouse")
    assert (fetched.path.read_bytes(), fetched.release) == (network, None)


@pytest.mark.parametrize("answer", [b"Something is not entirely good:\n ==> Unknown\n", HEADER])
def test_an_omnipath_answer_without_edges_is_refused(service, answer):
    service.files[MOUSE_PATH] = Reply(answer)
    with pytest.raises(DownloadError, match="not what was asked for"):
        fetch("collectri", "mouse")


def test_importing_the_package_loads_no_http_library():
    code = "import sys, modstore.cli.main, modstore.fetch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"requests", "urllib3", "platformdirs", "tqdm"} & set(loaded)


def test_every_organism_and_address_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "fetch.md").read_text()
    words = [*ORGANISMS, *ADDRESSES, *ADDRESSES.values()]
    assert [word for word in words if f"`{word}`" not in manual] == []
