-- One row: something that a run's modules depend on, as text.
-- The JSON is taken apart by pattern, since not every client has the extension that reads it.
CREATE OR REPLACE VIEW _base.run_inputs AS
WITH records AS (
    SELECT run_id, 'option' AS kind, dataset_options AS record FROM main.runs
    UNION ALL
    SELECT run_id, 'parameter', params FROM main.runs
),
entries AS (
    SELECT run_id, kind, unnest(
        regexp_extract_all(record, '"\w+": ("(?:[^"\\]|\\.)*"|\[[^\]]*\]|\{[^}]*\}|[^,}]+)')
    ) AS entry
    FROM records
)
SELECT run_id, kind || ' ' || split_part(entry, '"', 2) AS input,
    trim(entry[strpos(entry, ': ') + 2:], '"') AS value
FROM entries
UNION ALL SELECT run_id, 'data', dataset_sha256 FROM main.runs
UNION ALL SELECT run_id, 'miner', miner FROM main.runs
UNION ALL SELECT run_id, 'seed', seed::VARCHAR FROM main.runs
UNION ALL SELECT run_id, 'modstore version', version FROM main.runs;
