-- One row: one of a module's best regulators in one network. $module_ids: a list. $limit: how many.
-- One that the module's motifs support is there whatever its rank, with that motif.
SELECT regulators.*, motif
FROM regulators LEFT JOIN supported_regulators USING (module_id, network, regulator)
WHERE module_id IN (SELECT unnest($module_ids)) AND (regulators.rank <= $limit OR motif IS NOT NULL)
ORDER BY module_id, network, regulators.rank;
