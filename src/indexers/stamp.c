/*
 * Writes dj_derivation_stamp, a hash of data/derivation.json and of the data that shapes derived results. A database
 * with another stamp is reindexed, so the hash leaves out what shapes nothing: layout, descriptions and examples.
 */
#include <inttypes.h>

#include "base/json.h"
#include "indexers/indexer.h"

static void remove_documentation(cJSON *item) {
    static const char *const keys[] = {"about", "examples", "near_misses"};
    for (size_t i = 0; i < DJ_COUNT(keys); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(item, keys[i]);
    }
    for (cJSON *child = item->child; child; child = child->next) {
        remove_documentation(child);
    }
}

static dj_status add_to_hash(const dj_embedded_file *file, uint64_t *hash, dj_error *error) {
    cJSON *document = NULL;
    dj_status status = dj_json_parse(file->content, &document, error);
    if (status != DJ_OK) {
        dj_error_prefix(error, "%s", file->name);
        return status;
    }
    remove_documentation(document);
    dj_buf compact = {0};
    dj_json_print(&compact, document);
    *hash = dj_str_hash(dj_buf_str(&compact), *hash);
    status = dj_buf_check(&compact, error);
    dj_buf_free(&compact);
    cJSON_Delete(document);
    return status;
}

static dj_status write_stamp(const dj_embedded *inputs, dj_arena *arena, dj_buf *out, dj_error *error) {
    (void)arena;
    uint64_t hash = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        DJ_TRY(add_to_hash(&inputs->files[i], &hash, error));
    }
    dj_buf_printf(out, "#include \"base/embedded.h\"\nconst char dj_derivation_stamp[] = \"%012" PRIx64 "\";\n",
                  hash >> 16);
    return DJ_OK;
}

int main(int argc, char **argv) {
    return dj_indexer_main(argc, argv, write_stamp);
}
