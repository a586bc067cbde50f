-- What a name may be looked up as: itself, and each of the names that `|` joins in it, as in MSTRG.12|TP53.
-- A number among them could be anything, and is left out.
CREATE OR REPLACE MACRO _base.name_parts(name) AS
    CASE
        WHEN contains(name, '|')
            THEN list_prepend(name, regexp_extract_all(name, '[^|\s]*[^|\s\d][^|\s]*'))
        ELSE [name]
    END;
