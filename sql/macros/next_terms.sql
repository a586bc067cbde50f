-- Four steps of Horner's rule for a hypergeometric tail: terms i + 1 to i + 4, and then `rest`.
-- The ratio of term j to the one before is (g - j) (d - j) / ((k + j) (r + j)), which is 0 at the support's end.
CREATE OR REPLACE MACRO _base.next_terms(g, d, k, r, i, rest) AS
    1 + (g - (i + 1)) * (d - (i + 1)) / ((k + (i + 1)) * (r + (i + 1))) * (
    1 + (g - (i + 2)) * (d - (i + 2)) / ((k + (i + 2)) * (r + (i + 2))) * (
    1 + (g - (i + 3)) * (d - (i + 3)) / ((k + (i + 3)) * (r + (i + 3))) * (
    1 + (g - (i + 4)) * (d - (i + 4)) / ((k + (i + 4)) * (r + (i + 4))) * rest)));
