dejafail_embed(dejafail_core migrations migrations "*.sql")
dejafail_embed(dejafail_core schema schema "*.sql")
# A change to any of these files changes the stamp, and so reindexes every database.
dejafail_index(dejafail_core stamp
               INPUTS data/derivation.json data/rules/*.json data/diagnose/*.json data/text/*.json data/fixes/*.json)
