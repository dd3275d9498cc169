#include "diagnose/chunk_reader.h"

#include "text/special_bytes.h"

/* These limits keep a run under 64 MB, with the lists of lines and messages. */
enum { CHUNK_BYTES = 6 << 20, CHUNK_LINES = 50000, FIRST_READ = 2 << 10, CUT_REACH = 16 << 10 };

static dj_status fill(dj_chunk_reader *reader, size_t wanted, dj_error *error) {
    dj_buf *text = &reader->text;
    while (!reader->input_ended && text->len < wanted) {
        size_t room = text->capacity > text->len + 1 ? text->capacity - text->len - 1 : text->len + FIRST_READ;
        room = room < wanted - text->len ? room : wanted - text->len;
        if (!dj_buf_reserve(text, room)) {
            return dj_buf_check(text, error);
        }
        size_t got = 0;
        DJ_TRY(reader->input->read(reader->input, text->ptr + text->len, room, &got, error));
        text->len += got;
        text->ptr[text->len] = '\0';
        reader->input_ended = got == 0;
    }
    return DJ_OK;
}

/* The length of about the first CHUNK_LINES lines of the text. */
static size_t limit_lines(dj_str text, size_t *counted, size_t *lines) {
    enum { BLOCKS = 16, STEP = BLOCKS * DJ_SCAN_BLOCK };
    for (; *counted + STEP < text.len && *lines < CHUNK_LINES && text.len > CHUNK_LINES; *counted += STEP) {
        *lines += dj_scanner_best()->count_breaks(text.ptr + *counted, BLOCKS);
    }
    return *lines < CHUNK_LINES ? text.len : *counted;
}

/* Where to break a line that fills a chunk: after a carriage return or an escaped line feed, else a space. */
static size_t break_in_line(dj_str text) {
    size_t space = 0;
    for (size_t end = text.len; end > text.len - CUT_REACH; end--) {
        if (text.ptr[end - 1] == '\r' || (text.ptr[end - 1] == 'n' && text.ptr[end - 2] == '\\')) {
            return end;
        }
        space = !space && text.ptr[end - 1] == ' ' && text.len - end > CUT_REACH / 2 ? end : space;
    }
    return space ? space : text.len;
}

dj_status dj_chunk_reader_next(dj_chunk_reader *reader, dj_str kept, dj_error *error) {
    dj_buf *text = &reader->text;
    size_t ahead = text->len - reader->len;
    if (kept.len > reader->len && !dj_buf_reserve(text, kept.len - reader->len)) {
        return dj_buf_check(text, error);
    }
    if (text->ptr) {
        memmove(text->ptr + kept.len, text->ptr + reader->len, ahead);
        memcpy(text->ptr, kept.len ? kept.ptr : "", kept.len);
        text->len = kept.len + ahead;
    }
    /* The reads start small, because text that is read past the limit on lines has to be moved later. */
    dj_str fresh = {0};
    size_t end = 0;
    size_t counted = 0;
    size_t lines = 0;
    for (size_t wanted = CHUNK_BYTES / 8; wanted <= CHUNK_BYTES && end == fresh.len; wanted *= 2) {
        DJ_TRY(fill(reader, kept.len + wanted, error));
        fresh = dj_str_slice(dj_buf_str(text), kept.len, kept.len + wanted);
        end = limit_lines(fresh, &counted, &lines);
        reader->is_last = end == fresh.len && fresh.len < wanted;
        if (reader->is_last) {
            reader->len = text->len;
            return DJ_OK;
        }
    }
    size_t feed = dj_str_find_last_char(dj_str_slice(fresh, 0, end), '\n');
    reader->ends_in_line = feed == DJ_ABSENT;
    reader->len = kept.len + (reader->ends_in_line ? break_in_line(dj_str_slice(fresh, 0, end)) : feed + 1);
    return DJ_OK;
}
