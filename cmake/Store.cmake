dejafail_embed(dejafail_core migrations migrations "*.sql")
dejafail_embed(dejafail_core schema schema "*.sql")
dejafail_stamp(dejafail_core src/text src/signature src/diagnose src/fixes data/rules src/kb/derive src/match)
