-- Stores one job. The parameters are its columns.
INSERT INTO _base.jobs VALUES (
    $job_id, $kind, $name, $file, $status, $detail, $started_at, $seconds, $fingerprint, $input_id,
    $run_ids
);
