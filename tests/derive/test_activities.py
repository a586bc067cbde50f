import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.helpers import column, write, write_matrix

GENES = [f"G{row:04d}" for row in range(400)]
HOURS = (0, 2, 8)
# TF1 is switched on in the treated arm, TF2's edges have no signs, and TF3 has too few targets.
EDGES = [
    *(("TF1", gene, 1 if row < 30 else -1) for row, gene in enumerate(GENES[:50])),
    ("TF1", GENES[300], 0),
    *(("TF2", gene, 0) for gene in GENES[40:120]),
    *(("TF3", gene, 1) for gene in GENES[:4]),
]
WEIGHTS = {
    "TF1": {gene: sign for _, gene, sign in EDGES[:50]},
    "TF2": dict.fromkeys(GENES[40:120], 1),
    "rising": dict.fromkeys(GENES[:30], 1),
}


def add_study(store, name, n_replicates=4, gaps=0.0, strength=1.5, subject=None, seed=0):
    random = np.random.default_rng(seed)
    rows = [(a, h, r) for a in ("control", "treated") for h in HOURS for r in range(n_replicates)]
    sheet = pd.DataFrame(rows, columns=["condition", "time_h", "replicate"])
    sheet.insert(0, "sample", [f"S{number:02d}" for number in sheet.index])
    values = random.normal(8, 1, (400, 1)) + random.normal(0, 0.3, (400, len(sheet)))
    signs = np.r_[np.ones(30), -np.ones(20)]
    values[:50] += np.outer(signs, strength * (sheet.condition == "treated") * (sheet.time_h > 0))
    if subject:
        sheet["patient"] = [subject(arm, number) for arm, _, number in rows]
        values += random.normal(0, 0.5, (400, 8))[:, pd.factorize(sheet.patient)[0]]
    values[random.random(values.shape) < gaps] = np.nan
    table = write_matrix(f"{name}.tsv", values, list(sheet["sample"]))
    store.add("expression", table, samples=sheet)
    return sheet, values


def add_references(store):
    store.add("network", write("net.tsv", ("tf", "target", "sign"), *EDGES))
    store.add("annotations", write("sets.gmt", ("rising", "na", *GENES[:30])))


def regression(values, weights):
    values = values.dropna()
    return stats.linregress([weights.get(gene, 0) for gene in values.index], values)


@pytest.mark.parametrize(("n_replicates", "gaps"), [(4, 0), (2, 0.25), (1, 0.1)])
def test_a_score_is_the_t_of_the_changes_on_the_weights(store, n_replicates, gaps):
    add_study(store, "study", n_replicates, gaps)
    # Two rows of one gene count once.
    store.add("names", write("names.tsv", ("id", "symbol"), ("G0001", "G0002")))
    add_references(store)
    changes = store.sql("FROM gene_changes").groupby(["condition", "time", "gene_id"]).change.mean()
    assert column(store, "SELECT count(DISTINCT gene_id) FROM expression") == [399]
    found = store.sql("FROM activities")
    assert found.groupby("name").size().to_dict() == {"TF1": 5, "TF2": 5, "rising": 5}
    for row in found.itertuples():
        fit = regression(changes[row.condition, row.time], WEIGHTS[row.name])
        assert row.score == pytest.approx(fit.slope / fit.stderr, abs=1e-9)
    kinds = found.drop_duplicates("name").set_index("name")[["kind", "is_signed"]]
    assert kinds.T.to_dict("list") == {
        "TF1": ["regulator", True],
        "TF2": ["regulator", False],
        "rising": ["term", False],
    }
    assert found.p_value.isna().all() == (n_replicates == 1)


@pytest.mark.parametrize(
    "subject", [None, lambda arm, number: f"P{number}", lambda arm, number: f"{arm}{number}"]
)
def test_p_values_come_from_the_slopes_of_the_samples(store, subject):
    sheet, values = add_study(store, "study", subject=subject)
    add_references(store)
    found = store.sql("FROM activities WHERE kind = 'regulator'")
    cells = pd.get_dummies(list(zip(sheet.condition, sheet.time_h, strict=True)), dtype=float)
    for row in found.itertuples():
        slopes = [regression(pd.Series(each, GENES), WEIGHTS[row.name]).slope for each in values.T]
        is_between = row.condition == "treated" and subject and sheet.patient.nunique() == 8
        blocks = pd.get_dummies(sheet.patient) if subject and not is_between else cells.iloc[:, :0]
        design = np.hstack([cells, blocks]).astype(float)
        versus = ("control", row.time if row.condition == "treated" else 0)
        contrast = np.zeros(design.shape[1])
        contrast[:6] = [(c == (row.condition, row.time)) - (c == versus) for c in cells.columns]
        weights = contrast @ np.linalg.pinv(design)
        freedom = len(design) - np.linalg.matrix_rank(design)
        residuals = slopes - design @ np.linalg.pinv(design) @ slopes
        t = weights @ slopes / np.sqrt(weights @ weights * residuals @ residuals / freedom)
        assert row.p_value == pytest.approx(2 * stats.t.sf(abs(t), freedom), rel=1e-4)
    assert list(found.p_adjusted) == pytest.approx(
        stats.false_discovery_control(found.p_value), rel=1e-4
    )
    on = found[(found.name == "TF1") & (found.condition == "treated") & (found.time > 0)]
    assert (on.score > 5).all()
    assert (on.p_adjusted < 1e-6).all()


def test_a_module_is_scored_in_every_data_set_and_follows_the_catalog(store):
    add_study(store, "first")
    store.add("modules", write("mine.gmt", ("rising", "na", *GENES[:30])))
    add_study(store, "opposite", 1, strength=-1.5, seed=1)
    add_study(store, "quiet", strength=0, seed=2)
    found = store.sql("FROM module_activity(1) WHERE condition = 'treated' AND time = 8")
    assert list(found.dataset) == ["first", "opposite", "quiet"]
    assert list(found.n_genes) == [30] * 3
    assert found.score[0] > 10 > abs(found.score[2]) > -10 > found.score[1]
    assert found.p_adjusted[0] < 1e-9
    assert np.isnan(found.p_adjusted[1])
    assert found.p_adjusted[2] == 1
    add_references(store)
    same = (
        "SELECT score FROM activities WHERE name = 'rising' AND time = 8 AND condition = 'treated'"
    )
    assert column(store, f"{same} ORDER BY dataset") == pytest.approx(list(found.score))
    store.remove("dataset", "quiet")
    store.remove("network", "net")
    assert column(store, "SELECT DISTINCT dataset || kind FROM activities ORDER BY 1") == [
        *("firstterm", "oppositeterm")
    ]
    assert column(store, "SELECT count(*) FROM _base.set_activities") == [10]


@pytest.mark.parametrize(
    ("name", "condition", "leads"),
    [
        ("tcell", "act", {6: "MYC STAT5A NFATC2 JUN NFKB1", 24: "MYC E2F1 E2F4"}),
        ("emt", "emt", dict.fromkeys((1, 2, 4, 8, 16, 24, 72), "SMAD3 SMAD4")),
        ("egf", "ko", {90: "FOXO3", 300: "FOXO3"}),
    ],
)
def test_known_regulators_lead_in_real_experiments(store, data, name, condition, leads):
    human = data / "human"
    store.add("names", human / "hgnc.txt.gz")
    store.add("expression", human / f"{name}.tsv.gz", samples=human / f"{name}_samples.tsv")
    store.add("network", human / "collectri.csv")
    query = (
        "SELECT name FROM activities WHERE condition = ? AND time = ? ORDER BY score DESC LIMIT 10"
    )
    for time, names in leads.items():
        assert set(names.split()) <= set(column(store, query, condition, time)), time


def test_activities_are_exported(store, command):
    add_study(store, "study")
    assert "Add a network" in command("export", "activities", "--out", "none.tsv")[2]
    add_references(store)
    assert command("export", "activities", "study", "--out", "all.tsv")[0] == 0
    keys = ["name", "condition", "time"]
    written, stored = pd.read_csv("all.tsv", sep="\t"), store.sql("FROM activities")
    assert list(written.sort_values(keys).score) == pytest.approx(
        list(stored.sort_values(keys).score)
    )
