import gzip
import random
import shlex
from pathlib import Path

import pytest

from modstore.fetch import DownloadError, fetch
from modstore.formats.files import InputFile
from modstore.formats.names.reader import read_names
from modstore.formats.tables.reference_rows import Remarks
from tests.fetch.service import PAGE, Reply, static

FOLDER = "/geo/series/GSE3nnn/GSE3431/matrix/"
ONLY = "GSE3431_series_matrix.txt.gz"
ANNOTATED = "/geo/platforms/GPLnnn/GPL90/annot/GPL90.annot.gz"
SUBMITTED = "/geo/platforms/GPL15nnn/GPL15615/soft/GPL15615_family.soft.gz"
TABLE = b"!platform_table_begin\nID\tGene symbol\n1_at\tHSP12\n!platform_table_end\n"
PLATFORM = b"^DATABASE = GeoMiame\n^PLATFORM = GPL15615\n!Platform_last_update_date = May 25 2012\n"


def matrix(platform, rows='"1_at"\t1\t2\n'):
    return gzip.compress(
        '!Series_title\t"A cycle"\n!Series_last_update_date\t"Jul 01 2016"\n'
        '!Series_platform_id\t"GPL1"\n\n'
        f'!Sample_platform_id\t"{platform}"\t"{platform}"\n'
        f'!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n{rows}'
        "!series_matrix_table_end\n".encode()
    )


def publish(service, matrices, folder=FOLDER):
    links = "".join(f'<a href="{name}">{name}</a>  2026-07-06 15:53  1.3M\n' for name in matrices)
    page = f'<!DOCTYPE HTML>\n<pre><a href="/geo/series/">Parent Directory</a>\n{links}</pre>'
    service.files[folder] = Reply(page.encode(), framing="chunked")
    service.files |= {folder + name: static(body) for name, body in matrices.items()}
    annotation = b"^Annotation\n!Annotation_date = Aug 09 2016\n" + TABLE
    service.files[ANNOTATED] = static(gzip.compress(annotation))
    service.files[SUBMITTED] = static(gzip.compress(PLATFORM + TABLE + b"^SAMPLE = GSM1\n"))


def publish_two_platforms(service):
    names = {f"GSE3431-{name}_series_matrix.txt.gz": name for name in ("GPL90", "GPL15615")}
    publish(service, {name: matrix(platform) for name, platform in names.items()})


def summary(fetched):
    return [(each.path.name, each.kind, each.release) for each in fetched]


@pytest.mark.parametrize(
    ("series", "group"), [("GSE7", "GSEnnn"), ("GSE1000", "GSE1nnn"), ("GSE169159", "GSE169nnn")]
)
def test_a_series_comes_with_its_platform(service, series, group):
    name = f"{series}_series_matrix.txt.gz"
    publish(service, {name: matrix("GPL90")}, f"/geo/series/{group}/{series}/matrix/")
    assert summary(fetch("geo", series.lower())) == [
        (name, "expression", "Jul 01 2016"),
        ("GPL90.annot.gz", "names", "Aug 09 2016"),
    ]


def test_each_matrix_has_its_platform_annotated_or_not(service):
    publish_two_platforms(service)
    assert summary(fetch("geo", "GSE3431")) == [
        ("GSE3431-GPL15615_series_matrix.txt.gz", "expression", "Jul 01 2016"),
        ("GSE3431-GPL90_series_matrix.txt.gz", "expression", "Jul 01 2016"),
        ("GPL15615.soft", "names", "May 25 2012"),
        ("GPL90.annot.gz", "names", "Aug 09 2016"),
    ]


def test_a_whole_series_is_served_offline_after_one_round_of_retries(service, pauses):
    publish_two_platforms(service)
    online = fetch("geo", "GSE3431")
    service.stop()
    assert summary(fetch("geo", "GSE3431", out="offline")) == summary(online)
    assert pauses == [1, 2, 4]


def test_a_matrix_without_values_points_to_the_counts(service, caplog):
    publish(service, {ONLY: matrix("GPL90", rows="")})
    assert summary(fetch("geo", "GSE3431")) == [(ONLY, None, "Jul 01 2016")]
    assert "GSE3431/suppl/" in caplog.text and "modstore add" not in caplog.text


def test_a_platform_without_a_table_is_left_out(service, caplog):
    publish(service, {ONLY: matrix("GPL15615")})
    service.files[SUBMITTED] = Reply(gzip.compress(PLATFORM + b"!Platform_data_row_count = 0\n"))
    assert [each.kind for each in fetch("geo", "GSE3431")] == ["expression"]
    assert "no table of probes for GPL15615" in caplog.text


@pytest.mark.parametrize(
    "reply", [Reply(PAGE), Reply(gzip.compress(PLATFORM + TABLE)[:-20], framing="close")]
)
def test_a_failed_platform_is_an_error_that_keeps_the_matrix(service, reply):
    publish(service, {ONLY: matrix("GPL15615")})
    service.files[SUBMITTED] = reply
    with pytest.raises(DownloadError, match="GPL15615"):
        fetch("geo", "GSE3431")
    assert [path.name for path in sorted(Path().glob("G*"))] == [ONLY, f"{ONLY}.source.json"]


def test_an_outage_is_not_taken_for_a_missing_annotation(service):
    publish(service, {ONLY: matrix("GPL90")})
    service.files[ANNOTATED] = Reply(status=503)
    with pytest.raises(DownloadError, match=r"annot\.gz.*503"):
        fetch("geo", "GSE3431")


def test_names_in_the_listing_cannot_leave_the_folder(service):
    hostile = [f"../{ONLY}", f"/{ONLY}", f"..%2F{ONLY}", f"..\\{ONLY}", f"{ONLY}/../../x", "x.gz"]
    publish(service, dict.fromkeys([*hostile, ONLY], matrix("../../GPL90")))
    fetched = fetch("geo", "GSE3431", out="out")
    assert [each.path for each in fetched] == [Path("out", ONLY), Path("out/GPL90.annot.gz")]
    assert [path for path, _ in service.log] == [FOLDER, FOLDER + ONLY, ANNOTATED]


def test_an_unknown_series_or_a_page_in_place_of_its_listing_is_refused(service):
    with pytest.raises(DownloadError, match="GSE3431 is public"):
        fetch("geo", "GSE3431")
    service.files[FOLDER] = Reply(PAGE)
    with pytest.raises(DownloadError, match="a web page"):
        fetch("geo", "GSE3431")


@pytest.mark.parametrize(
    ("series", "platform"), [("GSE3431", "GPL90"), ("GSE42872", "GPL6244"), ("GSE99709", None)]
)
def test_real_matrices(service, data, series, platform):
    name = f"{series}_series_matrix.txt.gz"
    folder = f"/geo/series/{series[:-3]}nnn/{series}/matrix/"
    publish(service, {name: (data / "formats" / name).read_bytes()}, folder)
    service.files["/geo/platforms/GPL6nnn/GPL6244/annot/GPL6244.annot.gz"] = service.files[
        ANNOTATED
    ]
    first, *tables = fetch("geo", series)
    assert first.release[-4:] in ("2016", "2018")
    assert [table.path.name for table in tables] == ([f"{platform}.annot.gz"] if platform else [])


def test_the_suggested_commands_add_a_series_with_its_probes_as_genes(service, command, store):
    titled = gzip.decompress(matrix("GPL90")).replace(
        b"!Sample_platform_id", b'!Sample_title\t"heat 0 min"\t"heat 30 min"\n!Sample_platform_id'
    )
    publish(service, {ONLY: gzip.compress(titled)})
    status, _, said = command("fetch", "geo", "GSE3431")
    suggested = [shlex.split(line)[1:] for line in said.splitlines() if "modstore add" in line]
    assert (status, [command(*arguments)[0] for arguments in suggested]) == (0, [0, 0])
    stored = store.sql("SELECT gene_id, condition, time, value FROM expression ORDER BY time")
    assert stored.to_numpy().tolist() == [["HSP12", "heat", 0, 1], ["HSP12", "heat", 30, 2]]


def test_a_platform_s_download_stops_before_its_samples(service):
    publish(service, {ONLY: matrix("GPL15615")})
    samples = b"^SAMPLE = GSM1\n" + random.Random(0).randbytes(1 << 20)
    service.files[SUBMITTED] = Reply(gzip.compress(PLATFORM + TABLE + samples), withheld=1000)
    table = fetch("geo", "GSE3431")[-1]
    assert table.path.read_bytes() == PLATFORM + TABLE
    assert read_names(InputFile(table.path), Remarks())["symbol"].to_pylist() == ["HSP12"]


COUNTS = "GSE3431_raw_counts_GRCh38.p13_NCBI.tsv.gz"
COUNTS_PATH = f"/geo_download/?type=rnaseq_counts&acc=GSE3431&format=file&file={COUNTS}"
GENES_PATH = "/geo_download/?type=rnaseq_counts&format=file&file=Human.GRCh38.p13.annot.tsv.gz"
SEQUENCED = gzip.compress(
    b'!Series_title\t"Reads"\n!Sample_title\t"a"\t"b"\t"c"\n'
    b'!Sample_characteristics_ch1\t"time: 0 h"\t"time: 1 h"\t"time: 4 h"\n'
    b'!Sample_taxid_ch1\t"9606"\t"9606"\t"9606"\n!series_matrix_table_begin\n'
    b'"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"\n!series_matrix_table_end\n'
)


def test_the_suggested_commands_add_a_sequencing_series(service, command, store):
    publish(service, {ONLY: SEQUENCED})
    counts = b"GeneID\tGSM3\tGSM1\n7157\t900\t100\n2353\t500\t500\n4609\t300\t300\n"
    genes = b"GeneID\tSymbol\tDescription\tSynonyms\n7157\tTP53\ttumor protein\tP53|LFS1\n"
    service.files[COUNTS_PATH] = Reply(gzip.compress(counts))
    service.files[GENES_PATH] = Reply(gzip.compress(genes))
    status, _, said = command("fetch", "geo", "GSE3431")
    suggested = [shlex.split(line)[1:] for line in said.splitlines() if "modstore add" in line]
    assert (status, [command(*arguments)[0] for arguments in suggested]) == (0, [0, 0])
    samples = store.sql("SELECT sample, time FROM samples ORDER BY time")
    assert samples.to_numpy().tolist() == [["GSM1", 0], ["GSM3", 4]]
    assert store.sql("FROM expression JOIN gene_names USING (gene_id) WHERE symbol = 'TP53'").size


@pytest.mark.parametrize(("reply", "said"), [(Reply(PAGE), "a web page"), (Reply(status=404), "")])
def test_counts_that_cannot_be_had_leave_the_matrix_and_a_way_on(service, caplog, reply, said):
    publish(service, {ONLY: SEQUENCED})
    service.files[COUNTS_PATH] = reply
    assert [each.path.name for each in fetch("geo", "GSE3431")] == [ONLY]
    assert said in caplog.text and "with the matrix as --samples" in caplog.text


def test_go_s_refusal_means_a_missing_file(service):
    service.files["/go/annotations/gaf/ABCDE-mod.gaf.gz"] = Reply(PAGE, 403)
    with pytest.raises(DownloadError, match=r"no such file \(403\). Look for the organism"):
        fetch("annotations", "ABCDE-mod")
