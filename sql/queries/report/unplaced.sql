-- One row: a gene that responds, but that a run of `programs` put in none. $run_id: the run.
SELECT gene FROM left_out WHERE run_id = $run_id AND reason = 'follows no program' ORDER BY gene;
