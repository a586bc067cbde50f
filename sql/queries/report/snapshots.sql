-- One row: a regulator that is ever among a module's best in one network and condition, over time.
-- $places: a list of a module's id, a space, and a condition. $limit: how many count as the best.
SELECT
    module_id, network, condition, regulator, symbol,
    list(time) AS times, list(score) AS scores, list(rank) AS ranks
FROM (
    SELECT * FROM snapshots
    WHERE list_contains(list_transform($places::VARCHAR[], lambda place: split_part(place, ' ', 1)::INTEGER), module_id)
        AND list_contains($places::VARCHAR[], module_id || ' ' || condition)
)
GROUP BY ALL
HAVING min(rank) <= $limit
ORDER BY module_id, network, condition, regulator;
