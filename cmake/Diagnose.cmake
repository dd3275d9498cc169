dejafail_embed(dejafail_core rules data/rules "*.json")
