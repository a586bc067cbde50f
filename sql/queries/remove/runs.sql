-- Deletes some runs, with their modules and everything derived from those. $run_ids: a list.
CREATE OR REPLACE TEMP TABLE gone_runs AS SELECT unnest($run_ids::INTEGER[]) AS run_id;
CREATE OR REPLACE TEMP TABLE gone_modules AS
SELECT module_id FROM _base.modules SEMI JOIN gone_runs USING (run_id);

DELETE FROM _base.members WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.scores WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.responses WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.enrichment WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.regulators WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.motifs WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.families WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.placings WHERE module_id IN (FROM gone_modules);
DELETE FROM _base.modules WHERE run_id IN (FROM gone_runs);
DELETE FROM _base.left_out WHERE run_id IN (FROM gone_runs);
DELETE FROM _base.annotated WHERE run_id IN (FROM gone_runs);
DELETE FROM _base.runs WHERE run_id IN (FROM gone_runs);
