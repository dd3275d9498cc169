# The web page and the schemas of the API's answers are served from the binary.
dejafail_embed(dejafail_app web src/server/web "*.html" "*.css" "*.js" "*.svg")
dejafail_embed(dejafail_app api_schemas src/server "schemas.json")
