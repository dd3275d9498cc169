#include "kb/access_tokens.h"

#include <nettle/base16.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <stdio.h>

#include "kb/handle.h"
#include "os/machine.h"
#include "store/token_hashes.h"

/* The prefix lets redaction and secret scanners recognise a token. */
#define PREFIX "djf_"

/* Too many to guess, so a plain hash is enough and a slow one would only cost each request time. */
enum { RANDOM_BYTES = 24 };

typedef struct {
    uint8_t bytes[SHA256_DIGEST_SIZE];
} digest;

static digest digest_of(dj_str token) {
    digest result;
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, token.len, (const uint8_t *)(token.len ? token.ptr : ""));
    sha256_digest(&state, sizeof result.bytes, result.bytes);
    return result;
}

static dj_status check_name(dj_str name, dj_error *error) {
    bool ok = name.len && name.len <= DJ_TOKEN_NAME_LIMIT && dj_is_alnum(name.ptr[0]);
    for (size_t i = 0; ok && i < name.len; i++) {
        ok = dj_is_word(name.ptr[i]) || name.ptr[i] == '.' || name.ptr[i] == '-' || name.ptr[i] == '@';
    }
    if (!ok) {
        return DJ_FAIL(error, DJ_INVALID, "a token's name is a letter or digit, then up to %d more of these or . _ - @",
                       DJ_TOKEN_NAME_LIMIT - 1);
    }
    return DJ_OK;
}

static void describe(cJSON *object, const dj_stored_token *token) {
    dj_json_add_str(object, "name", token->name);
    dj_json_add_text(object, "access", token->can_write ? "write" : "read");
    dj_json_add_time(object, "created", token->created);
}

dj_status dj_kb_token_add(dj_kb *kb, dj_str name, bool can_write, dj_time now, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(check_name(name, error));
    uint8_t random[RANDOM_BYTES];
    DJ_TRY(dj_os_random_bytes(random, sizeof random, error));
    char secret[sizeof PREFIX + BASE16_ENCODE_LENGTH(RANDOM_BYTES)] = PREFIX;
    base16_encode_update(secret + strlen(PREFIX), sizeof random, random);
    digest hash = digest_of(dj_str_of(secret));
    dj_stored_token token = {name, {(const char *)hash.bytes, sizeof hash.bytes}, can_write, now};

    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    cJSON *document = cJSON_CreateObject();
    describe(document, &token);
    dj_json_add_text(document, "token", secret);
    dj_status status = dj_json_finish(document, DJ_OK, &document, error);
    if (status == DJ_OK && !dj_store_add_token(kb->store, &token)) {
        status =
            DJ_FAIL(error, DJ_INVALID, "a token named '%.*s' exists; revoke it, or choose another name", DJ_FMT(name));
    }
    return dj_json_finish(document, dj_kb_end(kb, status, NULL, error), result, error);
}

static dj_status end_with_list(dj_kb *kb, dj_status status, cJSON **result, dj_error *error) {
    dj_arena scratch = {0};
    dj_stored_tokens tokens = dj_store_tokens(kb->store, &scratch);
    cJSON *document = cJSON_CreateObject();
    cJSON *list = dj_json_add_array(document, "tokens");
    for (size_t i = 0; i < tokens.count; i++) {
        describe(dj_json_add_object(list, NULL), &tokens.items[i]);
    }
    return dj_json_finish(document, dj_kb_end(kb, status, &scratch, error), result, error);
}

dj_status dj_kb_token_list(dj_kb *kb, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_read(kb, error));
    return end_with_list(kb, DJ_OK, result, error);
}

dj_status dj_kb_token_revoke(dj_kb *kb, dj_str name, cJSON **result, dj_error *error) {
    *result = NULL;
    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    dj_status status = dj_store_remove_token(kb->store, name)
                           ? DJ_OK
                           : DJ_FAIL(error, DJ_NOT_FOUND, "no token has that name; `dejafail token list` names them");
    return end_with_list(kb, status, result, error);
}

dj_status dj_kb_token_check(dj_kb *kb, dj_str token, dj_token_check *check, dj_error *error) {
    *check = (dj_token_check){0};
    DJ_TRY(dj_kb_begin_read(kb, error));
    dj_arena scratch = {0};
    dj_stored_tokens tokens = dj_store_tokens(kb->store, &scratch);
    digest hash = digest_of(token);
    check->tokens_exist = tokens.count > 0;
    for (size_t i = 0; i < tokens.count; i++) {
        const dj_stored_token *stored = &tokens.items[i];
        if (stored->hash.len == sizeof hash.bytes && memeql_sec(stored->hash.ptr, hash.bytes, sizeof hash.bytes)) {
            check->valid = true;
            check->can_write = stored->can_write;
            snprintf(check->name, sizeof check->name, "%.*s", DJ_FMT(stored->name));
        }
    }
    return dj_kb_end(kb, DJ_OK, &scratch, error);
}
