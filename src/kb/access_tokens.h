/* The server's access tokens. Only their hashes are stored. The documents are described in docs/json.md. */
#ifndef DJ_KB_ACCESS_TOKENS_H
#define DJ_KB_ACCESS_TOKENS_H

#include "kb/kb.h"

enum { DJ_TOKEN_NAME_LIMIT = 64 };

typedef struct {
    bool tokens_exist;
    bool valid;
    bool can_write;
    char name[DJ_TOKEN_NAME_LIMIT + 1]; /* letters, digits and . _ - @ only */
} dj_token_check;

/* The result holds the token itself, which nothing can show again. */
dj_status dj_kb_token_add(dj_kb *kb, dj_str name, bool can_write, dj_time now, cJSON **result, dj_error *error);
dj_status dj_kb_token_list(dj_kb *kb, cJSON **result, dj_error *error);
/* Gives the list of those that remain. */
dj_status dj_kb_token_revoke(dj_kb *kb, dj_str name, cJSON **result, dj_error *error);
/* Compares in constant time with every stored token. `token` may be empty. */
dj_status dj_kb_token_check(dj_kb *kb, dj_str token, dj_token_check *check, dj_error *error);

#endif
