#include "diagnose/baseline.h"

#include <stdlib.h>

#include "base/map.h"
#include "diagnose/chunk.h"
#include "diagnose/chunk_reader.h"
#include "signature/signature.h"

/* Past the first limit only lines with a literal of the prefilter are kept, and past the second none: 12 MB at most. */
enum { MAX_ANY_LINES = 200000, MAX_LINES = 500000 };

struct dj_baseline {
    dj_map lines;
};

bool dj_baseline_has(const dj_baseline *baseline, dj_str trimmed) {
    return baseline && dj_map_get(&baseline->lines, dj_signature_line_hash(trimmed));
}

static dj_status add_lines(dj_baseline *baseline, dj_chunk *chunk) {
    for (size_t i = 0; i < chunk->lines.count && baseline->lines.count < MAX_LINES; i++) {
        bool matters = baseline->lines.count < MAX_ANY_LINES || dj_chunk_has_trigger(chunk, i);
        if (matters && !dj_map_put(&baseline->lines, dj_signature_line_hash(dj_chunk_trimmed(chunk, i)))) {
            return DJ_FAIL_MEMORY(chunk->error);
        }
    }
    return dj_chunk_check(chunk);
}

static dj_status add_chunks(dj_baseline *baseline, dj_chunk *chunk, dj_chunk_reader *reader) {
    while (!reader->is_last) {
        DJ_TRY(dj_chunk_reader_next(reader, DJ_STR(""), chunk->error));
        DJ_TRY(dj_chunk_load(chunk, reader->text.ptr, reader->len));
        DJ_TRY(add_lines(baseline, chunk));
    }
    return DJ_OK;
}

dj_status dj_baseline_add(dj_baseline **baseline, dj_rules *rules, dj_reader *text, dj_error *error) {
    if (!*baseline && !(*baseline = calloc(1, sizeof **baseline))) {
        return DJ_FAIL_MEMORY(error);
    }
    dj_chunk chunk = {.rules = rules, .error = error};
    dj_chunk_reader reader = {.input = text};
    dj_status status = add_chunks(*baseline, &chunk, &reader);
    dj_buf_free(&reader.text);
    dj_chunk_free(&chunk);
    return status;
}

void dj_baseline_free(dj_baseline *baseline) {
    if (baseline) {
        dj_map_free(&baseline->lines);
        free(baseline);
    }
}
