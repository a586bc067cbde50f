"""The methods as their definitions state them, with no thought for speed."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
from scipy import stats


def discretise_exactly(row):
    """The paper's rule in fractions. The standard deviation cancels, so no root is needed."""
    values = [Fraction(str(value)) for value in row]
    centred = [value - sum(values) / len(values) for value in values]
    letters = ""
    for start, end in zip(centred, centred[1:], strict=False):  # noqa: RUF007
        change = (end - start) / abs(start) if start else (end > 0) - (end < 0)
        letters += "U" if change >= 1 else "D" if change <= -1 else "N"
    return letters


def maximal_biclusters(words):
    """Each maximal bicluster as (first column, pattern): rows."""
    length = len(words[0])

    def sharing(row, start, stop):
        return {i for i, word in enumerate(words) if word[start:stop] == words[row][start:stop]}

    found = {}
    for row, word in enumerate(words):
        for start in range(length):
            for stop in range(start + 1, length + 1):
                rows = sharing(row, start, stop)
                grows_left = start > 0 and sharing(row, start - 1, stop) == rows
                grows_right = stop < length and sharing(row, start, stop + 1) == rows
                if len(rows) > 1 and not grows_left and not grows_right:
                    found[start, word[start:stop]] = rows
    return found


def markov_p_value(words, start, pattern, n_rows):
    def having(offset, part):
        return sum(word[start + offset :].startswith(part) for word in words)

    chance = having(0, pattern[0]) / len(words)
    for offset in range(len(pattern) - 1):
        chance *= having(offset, pattern[offset : offset + 2]) / having(offset, pattern[offset])
    return stats.binom.sf(n_rows - 2, len(words) - 1, chance)


def tfrank(edges, seeds, diffusion=0.25, steps=100):
    """Iterate the walk. `edges` maps (regulator, target) to weight, and `seeds` genes to mass."""
    genes = sorted({gene for edge in edges for gene in edge})
    place = {gene: index for index, gene in enumerate(genes)}
    regulators, targets = (np.array([place[edge[end]] for edge in edges]) for end in (0, 1))
    weights = np.array(list(edges.values()), float)
    shares = weights / np.bincount(targets, weights, len(genes))[targets]
    mass = np.array([seeds.get(gene, 0.0) for gene in genes])
    for _ in range(steps):
        mass += (
            diffusion / steps * (np.bincount(regulators, shares * mass[targets], len(genes)) - mass)
        )
    return {genes[index]: mass[index] for index in set(regulators) if mass[index] > 0}


def enrichment(genes, sets, ease=False, bonferroni=False):
    """For each term with 5 genes: (hits, p, adjusted p). `sets` are cut to the measured genes."""
    background = set().union(*sets.values())
    tested = {term: members for term, members in sets.items() if len(members) >= 5}
    drawn = genes & background
    hits = np.array([len(drawn & members) for members in tested.values()])
    sizes = [len(members) for members in tested.values()]
    p = stats.hypergeom.sf(hits - 1 - ease, len(background), sizes, len(drawn))
    adjusted = np.minimum(p * len(p), 1) if bonferroni else stats.false_discovery_control(p)
    return dict(zip(tested, zip(hits, p, adjusted, strict=True), strict=True))


def propagate(direct, parents):
    """The genes of each term, from (gene, term) pairs and each term's parents."""
    sets = defaultdict(set)
    for gene, term in direct:
        waiting = [term]
        while waiting:
            sets[waiting[-1]].add(gene)
            waiting += parents[waiting.pop()]
    return sets


def edisa_distances(values, coherent):
    """Genes x conditions, from a module's rows of the `expression` view."""
    if coherent:
        values = values[values.is_shared]
    groups = ["time"] if coherent else ["condition", "time"]
    values = values.assign(mean=values.groupby(groups).value.transform("mean"))
    distances = defaultdict(lambda: 1.0)
    series = defaultdict(list)
    for row in values.itertuples():
        series[row.gene, row.condition].append((row.value, row.mean))
    for key, pairs in series.items():
        if len(pairs) >= 4 and np.ptp(pairs, axis=0).all():
            distances[key] = 1 - np.corrcoef(np.transpose(pairs))[0, 1]
    return distances


def edisa_kinds(store, run_id, tau_g=0.1, tau_c=0.2):
    """Each module's stored kind, and the most specific kind whose definition it satisfies."""
    expression = store.sql("FROM expression")
    grids = store.sql("FROM samples").groupby("condition").time.agg(set)
    genes = store.sql("FROM module_genes").groupby("module_id").gene.agg(list)
    conditions = store.sql("FROM module_conditions").groupby("module_id").condition.agg(list)
    by_gene = expression.set_index("gene").sort_index()
    for module in store.sql("FROM modules WHERE run_id = ?", [run_id]).itertuples():
        members, inside = genes[module.module_id], conditions[module.module_id]
        values = by_gene.loc[members].reset_index()
        values = values[values.condition.isin(inside)]
        values = values.assign(is_shared=values.time.isin(set.intersection(*grids[inside])))
        satisfied = None
        for kind in ["single"] if len(inside) == 1 else ["independent", "coherent"]:
            found = edisa_distances(values, kind == "coherent")
            table = np.array([[found[gene, name] for name in inside] for gene in members])
            if table.mean(axis=1).max() <= tau_g and table.mean(axis=0).max() <= tau_c:
                satisfied = kind
        yield module.kind, satisfied
