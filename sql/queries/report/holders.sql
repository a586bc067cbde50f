-- One row: JSON with a list for each column of `genes`, in which one row is a gene that the store has
-- any name for, and what became of it in some runs.
-- $input_id: the data set. $run_ids: the runs. $module_ids: those of their modules that the report lists.
-- Names are listed by their tier in _base.resolve; `others` are only how some input spells the gene.
-- To keep the page small, a name is empty where it is the same as the symbol.
WITH dropped AS MATERIALIZED (
    SELECT coalesce('by ' || miner, 'on import') AS step, condition, reason, unnest(genes) AS name
    FROM _base.left_out AS left_out LEFT JOIN _base.runs USING (run_id)
    WHERE left_out.input_id = $input_id AND (run_id IS NULL OR run_id IN (SELECT unnest($run_ids::INTEGER[])))
),
own_names AS (SELECT gene AS name, gene_id, matched_by FROM _base.input_genes WHERE input_id = $input_id),
unlisted AS (SELECT name FROM dropped EXCEPT SELECT name FROM own_names),
spellings AS MATERIALIZED (
    FROM own_names
    UNION ALL SELECT name, gene_id, matched_by FROM _base.resolve_in('unlisted', $input_id)
    UNION ALL
    SELECT name, gene_id, matched_by FROM _base.resolved
    WHERE name NOT IN (SELECT name FROM own_names UNION ALL FROM unlisted)
),
measured AS (SELECT gene_id, gene FROM _base.dataset_genes WHERE input_id = $input_id),
tiers AS (
    SELECT gene_id, name, min(tier) AS tier
    FROM (
        -- A name that the data set gives to one gene is no name of another here.
        SELECT gene_id, name, tier FROM _base.lexicon AS lexicon
        ANTI JOIN (FROM own_names WHERE matched_by <> 'ambiguous') AS own
            ON own.name = lexicon.name AND own.gene_id <> lexicon.gene_id
        UNION ALL
        SELECT gene_id, _base.without_version(name), 4 FROM spellings
        WHERE matched_by <> 'ambiguous' OR name IN (SELECT gene FROM measured UNION ALL SELECT name FROM dropped)
    )
    GROUP BY ALL
),
names AS (
    SELECT
        gene_id, shown,
        list_sort(list(short) FILTER (tier = 1)) AS ids, list_sort(list(short) FILTER (tier = 2)) AS symbols,
        list_sort(list(short) FILTER (tier = 3)) AS aliases, list_sort(list(short) FILTER (tier = 4)) AS others
    FROM (
        SELECT gene_id, tier, coalesce(symbol, gene_id) AS shown, if(name = shown, '', name) AS short
        FROM tiers LEFT JOIN _base.symbols USING (gene_id)
    )
    GROUP BY ALL
),
held AS (
    SELECT gene, module_id, module_id IN (SELECT unnest($module_ids::INTEGER[])) AS is_listed
    FROM _base.members JOIN _base.modules USING (module_id)
    WHERE run_id IN (SELECT unnest($run_ids::INTEGER[]))
),
-- A gene's rows in the data set, and the listed modules that hold each.
data_rows AS (
    SELECT gene_id, list(gene ORDER BY gene) AS genes, list(module_ids ORDER BY gene) AS module_ids
    FROM (
        SELECT gene_id, gene, list_sort(list(module_id) FILTER (is_listed)) AS module_ids
        FROM measured LEFT JOIN held USING (gene)
        GROUP BY ALL
    )
    GROUP BY gene_id
),
counts AS (
    SELECT gene_id, count(DISTINCT module_id) AS n_modules FROM held JOIN measured USING (gene) GROUP BY gene_id
),
reasons AS (
    SELECT gene_id, list_sort(list(step || place || ': ' || reason)) AS reasons
    FROM (
        SELECT
            gene_id, step, reason,
            CASE count(DISTINCT condition)
                WHEN 0 THEN '' WHEN 1 THEN ' in ' || min(condition) ELSE ' in ' || count(DISTINCT condition) || ' conditions'
            END AS place
        FROM dropped JOIN spellings USING (name) ANTI JOIN counts USING (gene_id)
        GROUP BY gene_id, step, reason
    )
    GROUP BY gene_id
),
genes AS (
    SELECT
        shown AS symbol, if(gene_id = shown, '', gene_id) AS id, ids, symbols, aliases, others,
        list_transform(genes, lambda gene: if(gene = shown, '', gene)) AS data_rows,
        module_ids, n_modules, reasons, gene_id
    FROM names
    LEFT JOIN data_rows USING (gene_id)
    LEFT JOIN counts USING (gene_id)
    LEFT JOIN reasons USING (gene_id)
),
-- Sorting once is much quicker than sorting each list.
lists AS (SELECT list(COLUMNS(* EXCLUDE (gene_id))) AS '\0', list_grade_up(list((symbol, gene_id))) AS places FROM genes),
ordered AS (SELECT list_select(COLUMNS(* EXCLUDE (places)), places) AS '\0' FROM lists)
SELECT to_json(ordered) AS text FROM ordered;
