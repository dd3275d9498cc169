#include "importers/joins.h"

#include <errno.h>

enum {
    MOST_IDS = 1 << 21, /* bounds memory at about 64 MiB; later issues are found by the import's project alone */
    MOST_PLACES = 1 << 16,
    LONGEST_PLACE = 512,
    NUMBER_BITS = 40,
};

static uint64_t key_of(dj_id_kind kind, int64_t id) {
    return (uint64_t)id << 3 | kind;
}

dj_status dj_joins_remember(dj_joins *joins, dj_id_kind kind, int64_t id, dj_remembered_issue issue, dj_error *error) {
    if (id <= 0 || issue.number < 0 || issue.number >> NUMBER_BITS || issue.place.len > LONGEST_PLACE ||
        joins->ids.count >= MOST_IDS || joins->places.count >= MOST_PLACES) {
        return DJ_OK;
    }
    int64_t *index = dj_map_put(&joins->indexes, dj_str_hash(issue.place, 0));
    if (index && !*index) {
        DJ_PUSH(&joins->arena, &joins->places, dj_arena_copy(&joins->arena, issue.place));
        DJ_TRY(dj_arena_check(&joins->arena, error));
        *index = (int64_t)joins->places.count;
    }
    int64_t *entry = index ? dj_map_put(&joins->ids, key_of(kind, id)) : NULL;
    if (!entry) {
        return DJ_FAIL_MEMORY(error);
    }
    *entry = (*index - 1) << NUMBER_BITS | issue.number;
    return DJ_OK;
}

bool dj_joins_find(const dj_joins *joins, dj_id_kind kind, int64_t id, dj_remembered_issue *issue) {
    const int64_t *entry = dj_map_get(&joins->ids, key_of(kind, id));
    if (entry) {
        *issue = (dj_remembered_issue){joins->places.items[*entry >> NUMBER_BITS],
                                       *entry & ((INT64_C(1) << NUMBER_BITS) - 1)};
    }
    return entry != NULL;
}

static dj_status fail_to_keep(dj_error *error) {
    return DJ_FAIL(error, DJ_IO, "cannot keep comments in a temporary file until their issues come: %s",
                   strerror(errno));
}

dj_status dj_joins_postpone(dj_joins *joins, const cJSON *record, dj_error *error) {
    if (!joins->waiting) {
        joins->waiting = tmpfile();
    }
    if (!joins->waiting) {
        return fail_to_keep(error);
    }
    dj_buf line = {0};
    dj_json_print(&line, record);
    dj_status status = dj_buf_check(&line, error);
    if (status == DJ_OK && fwrite(line.ptr, 1, line.len, joins->waiting) != line.len) {
        status = fail_to_keep(error);
    }
    dj_buf_free(&line);
    return status;
}

static dj_status read_waiting(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    FILE *waiting = ((dj_joins *)self)->waiting;
    *got = waiting ? fread(into, 1, capacity, waiting) : 0;
    return waiting && ferror(waiting) ? fail_to_keep(error) : DJ_OK;
}

dj_status dj_joins_rewind(dj_joins *joins, dj_error *error) {
    joins->input_ended = true;
    joins->postponed.read = read_waiting;
    return joins->waiting && fseek(joins->waiting, 0, SEEK_SET) != 0 ? fail_to_keep(error) : DJ_OK;
}

void dj_joins_free(dj_joins *joins) {
    if (joins->waiting) {
        fclose(joins->waiting);
    }
    dj_map_free(&joins->ids);
    dj_map_free(&joins->indexes);
    dj_arena_free(&joins->arena);
    *joins = (dj_joins){0};
}
