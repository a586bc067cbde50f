-- One row: the last job for one file. is_whole: all that it made is still in the store.
SELECT
    job_id, kind, name, file, status, detail, fingerprint,
    bool_or(status = 'done') OVER same_file AS was_done,
    input_id IN (SELECT input_id FROM _base.inputs WHERE is_current)
        AND job_id NOT IN (
            SELECT job_id
            FROM (SELECT job_id, unnest(run_ids) AS run_id FROM _base.jobs)
            ANTI JOIN _base.runs USING (run_id)
        ) AS is_whole
FROM _base.jobs
WINDOW same_file AS (PARTITION BY kind, name, file)
QUALIFY job_id = max(job_id) OVER same_file;
