-- Whether two modules share too few genes to be judged by only those that both studies measured.
-- With a lower limit a few genes could tie unlike modules together, and a higher one would shut out small arrays.
CREATE OR REPLACE MACRO _base.is_handful(shared) AS shared < 8;
