-- One row: a condition of any version of a data set, with its times and the points that it spans.
CREATE OR REPLACE VIEW _base.courses AS
SELECT
    input_id, condition, min(point) AS first_point, max(point) AS last_point,
    list(time ORDER BY time) AS times
FROM _base.points
GROUP BY ALL;
