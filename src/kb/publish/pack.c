/* Writes a pack, and describes one. */
#include "store/pack.h"

#include "kb/derive/refresh.h"
#include "kb/publish/pack_content.h"
#include "kb/query/top.h"
#include "os/paths.h"
#include "store/reports.h"

dj_status dj_kb_describe_pack(const dj_pack_file *file, cJSON *object, dj_error *error) {
    dj_kb *pack = NULL;
    DJ_TRY(dj_kb_open_pack(file, &pack, error));
    dj_json_add_str(object, "name", pack->pack_name);
    dj_json_add_text(object, "path", file->path);
    dj_json_add_int(object, "bytes", (int64_t)dj_os_path_info(file->path).size);
    dj_json_add_time(object, "created", dj_store_pack_created(pack->store));
    dj_add_totals(pack, DJ_STR(""), object);
    dj_status status = dj_store_check(pack->store, error);
    dj_kb_close(pack);
    return status;
}

/* The stored causes and fixes decide what is copied, so they must be today's. The database itself is left as it is. */
static dj_status begin_fresh_read(dj_kb *kb, dj_error *error) {
    DJ_TRY(dj_kb_begin_read(kb, error));
    if (!kb->stale) {
        return DJ_OK;
    }
    DJ_TRY(dj_kb_end(kb, DJ_OK, NULL, error));
    DJ_TRY(dj_store_detach(kb->store, error));
    DJ_TRY(dj_kb_begin_upkeep(kb, error));
    DJ_TRY(dj_kb_end(kb, dj_refresh_all(kb, error), NULL, error));
    return dj_kb_begin_read(kb, error);
}

static dj_status fill(dj_kb *kb, dj_str project, dj_kb *pack, cJSON *left_out, dj_error *error) {
    DJ_TRY(dj_reindex_and_begin_write(pack, error));
    dj_status status = begin_fresh_read(kb, error);
    if (status == DJ_OK) {
        status = dj_kb_end(kb, dj_copy_publishable(kb, project, pack, left_out, error), NULL, error);
    }
    if (status == DJ_OK && !dj_store_has_reports(pack->store)) {
        status = DJ_FAIL(error, DJ_NOT_FOUND,
                         "nothing to publish: %s%.*s has no thread with a cause or a fix, no known failure, and no "
                         "person's fix that can be matched without its log",
                         project.len ? "the project " : "the database", DJ_FMT(project));
    }
    return dj_kb_end(pack, status, NULL, error);
}

/* The pack is indexed by the shipped rules alone, since its readers lack the user's. */
static dj_status write_pack(dj_kb *kb, const dj_pack_options *options, cJSON *left_out, dj_error *error) {
    if (!dj_is_pack_name(options->name)) {
        return DJ_FAIL(error, DJ_INVALID,
                       "'%.*s' cannot be a pack's name. Give --name up to %d letters, digits, dots, underscores and "
                       "hyphens, starting with a letter or digit",
                       DJ_FMT(dj_str_clip(options->name, 2 * DJ_LONGEST_PACK_NAME)), DJ_LONGEST_PACK_NAME);
    }
    DJ_TRY(dj_store_check_pack_path(options->path, error));
    dj_kb *pack = NULL;
    DJ_TRY(dj_kb_open(&(dj_kb_options){.mode = DJ_KB_WRITE}, &pack, error));
    dj_status status = fill(kb, options->project, pack, left_out, error);
    if (status == DJ_OK) {
        status = dj_store_write_pack(pack->store, options->path, options->name, options->now, error);
    }
    dj_kb_close(pack);
    return status;
}

dj_status dj_kb_pack(dj_kb *kb, const dj_pack_options *options, cJSON **result, dj_error *error) {
    cJSON *document = cJSON_CreateObject();
    dj_status status = write_pack(kb, options, dj_json_add_array(document, "left_out"), error);
    status = status == DJ_OK ? dj_kb_describe_pack(&(dj_pack_file){.path = options->path}, document, error) : status;
    return dj_json_finish(document, status, result, error);
}
