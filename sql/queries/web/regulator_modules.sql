-- One row: a latest module in which a regulator has targets, where it leads first. $name.
SELECT * EXCLUDE (p_adjusted) FROM modules_regulated_by($name);
