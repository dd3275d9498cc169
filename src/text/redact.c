/* Looks for secrets in an undisguised view of the text, again with wrapped lines joined, and edits the original. */
#include "text/redact.h"

#include "text/redact/triggers.h"
#include "text/redact/wrapped_lines.h"

/* Long text is taken a window at a time. Each sees a margin to both sides, which is wider than any key block. */
enum { WINDOW = 512 << 10, MARGIN = 20 << 10 };

static bool is_whole(const dj_view *view, dj_arena *scratch) {
    scratch->failed = scratch->failed || view->text.status != DJ_OK;
    return !scratch->failed;
}

/* Whether a secret found in joined lines really ends on its first line, and the join only made it look longer. */
static bool overruns(const dj_hidden_list *unjoined, const dj_joined_lines *joined, dj_range found) {
    size_t next = dj_view_piece_at(&joined->view, found.start) + 1;
    if (next == joined->view.pieces.count || joined->view.pieces.items[next].offset >= found.end) {
        return false;
    }
    return dj_hidden_starts_at(unjoined, dj_view_source(&joined->view, found).start) &&
           dj_may_start_line(joined, (dj_range){joined->view.pieces.items[next].offset, found.end});
}

/* A secret in joined lines is hidden line by line, so that the prefixes between its parts stay. */
static void add_wrapped(dj_hidden_list *all, dj_arena *scratch, const dj_view *joined, dj_hidden found) {
    size_t last = dj_view_piece_at(joined, found.range.end - 1);
    for (size_t piece = dj_view_piece_at(joined, found.range.start); piece <= last; piece++) {
        dj_range part = {found.range.start, piece < last ? joined->pieces.items[piece + 1].offset : found.range.end};
        if (dj_str_is(dj_str_slice(dj_buf_str(&joined->text), part.start, part.end), found.replacement)) {
            return; /* redacted before */
        }
        DJ_PUSH(scratch, all, (dj_hidden){dj_view_source(joined, part), found.replacement});
        found = (dj_hidden){{part.end, found.range.end}, ""};
    }
}

/* In order of their starts. They may overlap. */
static dj_hidden_list find_hidden(dj_arena *scratch, dj_str text) {
    dj_view plain = {0};
    dj_joined_lines joined = {0};
    dj_hidden_list all = {0};
    dj_view_decode(&plain, scratch, text);
    dj_join_wraps(&joined, scratch, dj_buf_str(&plain.text));
    if (is_whole(&plain, scratch) && is_whole(&joined.view, scratch)) {
        all = dj_find_secrets(&plain, scratch);
        dj_hidden_list wrapped = dj_find_secrets(&joined.view, scratch);
        const dj_hidden_list unjoined = all;
        for (size_t i = 0; i < wrapped.count; i++) {
            if (!overruns(&unjoined, &joined, wrapped.items[i].range)) {
                add_wrapped(&all, scratch, &joined.view, wrapped.items[i]);
            }
        }
        for (size_t i = 0; i < all.count; i++) {
            all.items[i].range = dj_view_source(&plain, all.items[i].range);
        }
        if (wrapped.count) {
            dj_hidden_sort(&all);
        }
    }
    dj_buf_free(&plain.text);
    dj_buf_free(&joined.view.text);
    return all;
}

static void add_line_ends(dj_buf *out, dj_str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\n') {
            dj_buf_puts(out, i > 0 && text.ptr[i - 1] == '\r' ? "\r\n" : "\n");
        }
    }
}

/* Appends a part of the text, redacted. Gives where it stopped, which is later if a secret lies across its end. */
static size_t redact_part(dj_buf *out, dj_str text, dj_range part) {
    dj_arena scratch = {0};
    dj_hidden_list hidden = find_hidden(&scratch, text);
    size_t done = part.start;
    dj_buf_reserve(out, part.end > part.start ? part.end - part.start : 0);
    if (scratch.failed) {
        out->status = DJ_NO_MEMORY;
    }
    for (size_t i = 0; i < hidden.count && hidden.items[i].range.start < (done > part.end ? done : part.end); i++) {
        dj_range range = hidden.items[i].range;
        if (range.start >= done) {
            dj_buf_add(out, dj_str_slice(text, done, range.start));
            dj_buf_puts(out, hidden.items[i].replacement);
            done = range.start;
        }
        add_line_ends(out, dj_str_slice(text, done, range.end));
        done = range.end > done ? range.end : done;
    }
    dj_buf_add(out, dj_str_slice(text, done, part.end));
    dj_arena_free(&scratch);
    return done > part.end ? done : part.end;
}

dj_status dj_redact_stream(dj_reader *input, dj_writer *output, dj_error *error) {
    dj_buf window = {0};
    dj_buf out = {0};
    dj_status status = DJ_OK;
    size_t done = 0;
    for (bool more = true; more && status == DJ_OK;) {
        status = dj_read_into(input, &window, WINDOW, error);
        more = window.len == WINDOW;
        if (status == DJ_OK) {
            done = redact_part(&out, dj_buf_str(&window), (dj_range){done, window.len - (more ? MARGIN : 0)});
            status = dj_buf_check(&out, error);
        }
        if (status == DJ_OK && out.len) {
            status = output->write(output, dj_buf_str(&out), error);
        }
        if (status == DJ_OK && more) {
            size_t dropped = WINDOW - 2 * MARGIN;
            memmove(window.ptr, window.ptr + dropped, WINDOW - dropped);
            dj_buf_truncate(&window, WINDOW - dropped);
            dj_buf_truncate(&out, 0);
            done -= dropped;
        }
    }
    dj_buf_free(&window);
    dj_buf_free(&out);
    return status;
}

dj_str dj_redact(dj_arena *arena, dj_str text) {
    dj_buf out = {0};
    if (text.len >= WINDOW) {
        dj_memory_reader reader = dj_memory_reader_of(text);
        dj_buf_writer writer = dj_buf_writer_of(&out);
        dj_error error;
        out.status = dj_redact_stream(&reader.reader, &writer.writer, &error);
    } else if (text.len) {
        redact_part(&out, text, (dj_range){0, text.len});
    }
    return dj_arena_take(arena, &out);
}
