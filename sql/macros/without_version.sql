-- An Ensembl id without its version. Every other name with a dot stays whole.
CREATE OR REPLACE MACRO _base.without_version(name) AS
    CASE
        WHEN starts_with(name, 'ENS') THEN regexp_replace(name, '^(ENS[A-Z]*[GTP]\d{11})\.\d+$', '\1')
        ELSE name
    END;
