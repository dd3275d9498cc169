#include "store/token_hashes.h"

#include "store/sql.h"

dj_stored_tokens dj_store_tokens(dj_store *store, dj_arena *arena) {
    dj_stored_tokens tokens = {0};
    dj_query query = dj_query_plain(store, "SELECT name, hash, can_write, created FROM tokens ORDER BY name");
    while (dj_query_row(&query)) {
        dj_stored_token token = {.name = dj_query_text(&query, arena)};
        token.hash = dj_query_text(&query, arena);
        token.can_write = dj_query_int(&query) != 0;
        token.created = dj_query_int(&query);
        DJ_PUSH(arena, &tokens, token);
    }
    return tokens;
}

bool dj_store_add_token(dj_store *store, const dj_stored_token *token) {
    return DJ_RUN(store, "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)", DJ_TEXT(token->name), DJ_BLOB(token->hash),
                  DJ_INT(token->can_write), DJ_INT(token->created)) > 0;
}

bool dj_store_remove_token(dj_store *store, dj_str name) {
    return DJ_RUN(store, "DELETE FROM tokens WHERE name = ?", DJ_TEXT(name)) > 0;
}
