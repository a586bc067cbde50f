import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from modstore import Store, UsageError
from modstore.cli.parser import build_parser
from modstore.synthetic.demo import FINER_PART, PLANTED, PROGRAMS, gene_id
from tests.helpers import column, write, write_matrix

DOCS = Path(__file__).parents[2] / "docs"


def test_the_demo_finds_what_was_planted_and_says_it_is_synthetic(command):
    status, out, _ = command("demo", "--out", "here", "--format", "html")
    assert status == 0
    assert "synthetic data" in out
    assert Path("here/report.html").exists()
    assert not Path("modstore.duckdb").exists()
    store = Store("here/modstore.duckdb")
    modules = store.list("modules")
    programs = modules[modules.miner == "programs"].set_index("function")
    assert len(programs) == len(PROGRAMS)
    for number, planted in enumerate(PROGRAMS, 1):
        program = programs.loc[f"synthetic {planted.process}"]
        assert program.regulators.split(",")[0] == f"TF{number}"
        assert set(program.conditions) == set(planted.profiles)
        assert set(store.show(program.module_id).genes.gene) >= set(map(gene_id, planted.genes))
    part = modules[modules.function == f"synthetic {FINER_PART.process}"].iloc[0]
    assert part.family_id == programs.module_id["synthetic growth arrest"]
    assert not part.is_folded
    assert f"TF{len(PLANTED)}" in part.regulators
    excluded = column(store, "SELECT sample FROM samples WHERE excluded IS NOT NULL")
    assert excluded == ["salt_40min_rep2"]


def test_list_show_and_annotate(demo_copy, command):
    assert "synthetic_network" in command("list")[1]
    assert "2000" in command("list", "datasets")[1]
    assert "synthetic growth arrest" in command("list", "modules")[1]
    gene = column(demo_copy, "SELECT symbol FROM module_genes WHERE module_id = 1")[0]
    assert gene in command("show", 1)[1]
    assert "ease" in command("annotate", "--test", "ease", "--exclude-evidence", "iea")[1]
    assert list(column(demo_copy, "SELECT excluded_evidence FROM settings")[0]) == ["IEA"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "synthetic_dem"], "Did you mean 'synthetic_demo'"),
        (["mine", "--miner", "cc"], "Did you mean 'ccc'"),
        (["mine", "--param", "min_genes=3"], "MINER.KEY"),
        (["mine", "--seed", "-1"], "seed"),
        (["show", "99999"], "no module 99999"),
        (["report", "--run", "77"], "no run '77'"),
        (["export", "modules", "--out", "x.doc"], "no export format"),
        (["sql", "SELEC 1"], "syntax error"),
        (["sql", "CREATE TABLE t AS SELECT 1"], "read-only"),
        (["list", "--store", "absent.duckdb"], "no store at"),
    ],
)
def test_mistakes_get_a_message(demo_copy, command, arguments, message):
    status, out, err = command(*arguments)
    assert (status, out) == (1, "")
    assert message in err


def test_sql_formats(demo_copy, command):
    query = """
        SELECT 1 AS n, 'a,"b' AS text, NULL AS nothing, 'nan'::DOUBLE AS odd, 1.5 AS n,
            '=1+1' AS sum
    """
    assert json.loads(command("sql", query, "--format", "json")[1]) == [
        {"n": 1, "text": 'a,"b', "nothing": None, "odd": None, "n_1": 1.5, "sum": "=1+1"}
    ]
    assert (
        command("sql", query, "--format", "csv")[1].splitlines()[1] == '1,"a,""b",,nan,1.5,\'=1+1'
    )
    assert json.loads(command("sql", "SELECT now() WHERE false", "--format", "json")[1]) == []
    assert command("sql", "SELECT now(), chr(27) AS escape")[1].endswith("\\x1b\n")


def test_the_store_can_come_from_the_environment(demo, command, monkeypatch):
    monkeypatch.setenv("MODSTORE_STORE", str(demo.path))
    assert (
        command("sql", "SELECT dataset FROM datasets", "--format", "tsv")[1]
        == "dataset\nsynthetic_demo\n"
    )


def test_exports_hold_the_modules_best_first(demo_copy, command):
    for name in ("modules.gmt", "modules.tsv"):
        assert command("export", "modules", "--miner", "ccc", "--out", name)[0] == 0
    query = """
        SELECT list(gene) FROM module_genes JOIN modules USING (module_id)
        WHERE miner = 'ccc' GROUP BY rank ORDER BY rank
    """
    expected = [set(genes) for genes in column(demo_copy, query)]
    assert [
        set(line.split("\t")[2:]) for line in Path("modules.gmt").read_text().splitlines()
    ] == expected
    assert (
        list(pd.read_csv("modules.tsv", sep="\t").groupby("module_id", sort=False).gene.agg(set))
        == expected
    )


def test_an_empty_result_says_why(command):
    write_matrix("noise.tsv", np.random.default_rng(0).normal(size=(500, 6)))
    status, out, err = command("run", "noise.tsv", "--format", "html")
    assert status == 0
    assert "No module was found" in out
    assert "none is more common than in shuffled decoys" in err
    assert "shuffled decoys" in Path("out/report.html").read_text()


def test_modules_do_not_depend_on_row_or_column_order(demo, tmp_path):
    table = pd.read_csv(demo.path.parent / "inputs/synthetic_demo.tsv", sep="\t", index_col=0)
    table.sample(frac=1, random_state=0).iloc[:, ::-1].to_csv("synthetic_demo.tsv", sep="\t")
    shuffled = Store(tmp_path / "shuffled.duckdb")
    shuffled.add("expression", "synthetic_demo.tsv")
    shuffled.mine()
    query = "SELECT rank, p_value, gene FROM modules NATURAL JOIN module_genes ORDER BY ALL"
    assert shuffled.sql(query).equals(demo.sql(query))


def test_only_genes_in_the_network_and_sorting_by_terms(demo_copy):
    demo_copy.add(
        "network", write("synthetic_network.tsv", *(f"TF1\tDG{n:04d}" for n in range(0, 2000, 2)))
    )
    options = {"miners": "ccc", "published": True, "params": {"ccc.in_network": True}}
    modules = demo_copy.mine(sort="terms", **options)
    genes = column(
        demo_copy,
        "SELECT gene FROM module_genes WHERE module_id >= ?",
        int(modules.module_id.min()),
    )
    assert {int(gene[2:]) % 2 for gene in genes} == {0}
    assert column(demo_copy, "SELECT count(*) FROM left_out WHERE reason = 'not in a network'") == [
        1000
    ]
    assert modules.n_terms.is_monotonic_decreasing
    assert modules.n_terms.nunique() > 1


def test_a_query_imports_nothing_heavy(demo):
    code = "import sys; from modstore.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code, "sql", "SELECT 1", "--store", demo.path], text=True
    )
    assert not {"numpy", "pandas", "pyarrow", "scipy"} & set(loaded.split())


def test_every_command_and_option_is_documented():
    manual = (DOCS / "commands.md").read_text()
    parsers = [build_parser()]
    for parser in parsers:
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
            for word in [
                *action.option_strings[-1:],
                *(action.choices if isinstance(action.choices, dict) else ()),
            ]:
                assert re.search(rf"(?<![\w-]){word}(?![\w-])", manual), word


def test_a_dry_run_shows_how_a_file_is_read_and_writes_nothing(demo, command, tmp_path):
    write("data.csv", "gene;cold_0h;cold_2h_r1;cold_2h_r2", "SYN100;120,5;340;560", "other;7;8;9")
    before = demo.path.read_bytes()
    for path in (demo.path, tmp_path / "new.duckdb"):
        status, out, err = command("add", "expression", "data.csv", "--dry-run", "--store", path)
        assert status == 0
        assert "samples as columns" in err
        assert "values are linear" in out
        assert re.search(r"cold +2 +cold_2h_r1, cold_2h_r2", out)
        assert ("1 by symbol" in out) == (path == demo.path)
    assert demo.path.read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


def test_the_demo_keeps_out_of_a_real_store(store, command):
    store.add("expression", write("real.tsv", "gene\t0h\t1h", "A\t0.5\t1"))
    status, _, err = command("demo", "--store", store.path)
    assert (status, len(store.list())) == (1, 1)
    assert "holds real data" in err


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("expl", ["explain"]),
        ("add prom", ["promoters"]),
        ("run --pub", ["--published"]),
        ("run hea", ["heat.tsv"]),
    ],
)
def test_bash_completes_commands_options_and_files(command, typed, expected):
    Path("heat.tsv").touch()
    script = command("completion", "bash")[1]
    script += f"COMP_WORDS=(modstore {typed}); COMP_CWORD={len(typed.split())};"
    script += '_shtab_modstore; echo "${COMPREPLY[@]}"'
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == expected


def test_two_references_of_one_name_are_refused(command):
    table = write("data.tsv", "gene\t0h\t1h", "A\t0.5\t1")
    first, second = write("net.tsv", "X\tA"), write("net.csv", "Y,A")
    assert (
        "both be network 'net'" in command("run", table, "--network", first, "--network", second)[2]
    )


def test_a_module_is_shown_with_the_family_that_it_is_listed_with(demo):
    listed = demo.list("modules").iloc[1]
    assert demo.show(listed.module_id).summary.family_id == listed.family_id != listed.module_id


def test_a_table_too_wide_for_the_terminal_becomes_records(demo_copy, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    out = command("sql", "FROM modules LIMIT 2")[1]
    assert max(map(len, out.splitlines())) <= 60
    assert len(re.findall(r"^dataset +synthetic_demo$", out, re.M)) == 2


def test_python_takes_ids_in_any_form_and_names_a_mistyped_option(demo):
    runs = demo.list("runs").run_id
    assert len(demo.list("modules", runs=runs)) == len(demo.list("modules"))
    assert set(demo.list("modules", runs=runs[0]).run_id) == {1}
    assert demo.show("2").genes.equals(demo.show(runs[1]).genes)
    with pytest.raises(UsageError, match="Did you mean 'samples'"):
        demo.add("expression", "data.tsv", sample="sheet.tsv")
