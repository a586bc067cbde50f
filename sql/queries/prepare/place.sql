-- Stores the themes of some modules. $module_ids, $theme_ids and $jaccards are lists of one length.
UPDATE _base.placings SET theme_id = given.theme_id, jaccard = given.jaccard
FROM (SELECT unnest($module_ids) AS module_id, unnest($theme_ids) AS theme_id, unnest($jaccards) AS jaccard)
    AS given
WHERE placings.module_id = given.module_id;
