-- One row: the mass that a gene starts TFRank with at one time, which is its |z| within the condition.
-- A gene with several rows in the data takes their mean.
-- measurements: the name of a table with profile, point, first_point and last_point. Its other columns
--     tell the genes and times apart, and are passed on, as are filters on them.
CREATE OR REPLACE MACRO _base.seed_masses(measurements) AS TABLE
SELECT
    * EXCLUDE (value, course),
    -- A flat gene has no z, whatever rounding left in its last digits.
    avg(abs(round(value - list_avg(course), 13)) / (list_stddev_pop(course) + 1e-300)) AS mass
FROM (
    SELECT
        * EXCLUDE (profile, point, first_point, last_point),
        profile[point] AS value,
        profile[first_point:last_point] AS course
    FROM query_table(measurements)
)
GROUP BY ALL;
