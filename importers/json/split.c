#include "importers/json/split.h"

static const char invalid[] = "invalid JSON";
static const char cut_short[] = "the JSON is cut short";
static const char too_deep[] = "nested deeper than the limit of 128 levels";
static const char too_large[] = "a record is larger than the limit of 32 MiB or 500,000 values";
_Static_assert(DJ_JSON_DEPTH_LIMIT == 128 && DJ_RECORD_LIMIT == 32 << 20 && DJ_JSON_VALUE_LIMIT == 500000,
               "the messages state the limits");

/* Drops text up to one of the bytes, or to the end. */
static void drop_until(dj_unread *unread, const char *stops) {
    dj_str text;
    size_t len = 0;
    do {
        text = dj_unread_peek(unread, 1);
        len = strcspn(text.ptr, stops);
        dj_unread_drop(unread, len);
    } while (text.len && len == text.len);
}

static void drop_string(dj_unread *unread) {
    dj_unread_drop(unread, 1);
    drop_until(unread, "\"\\\n");
    while (dj_str_starts(dj_unread_peek(unread, 2), "\\")) {
        dj_unread_drop(unread, 2);
        drop_until(unread, "\"\\\n");
    }
    dj_unread_drop(unread, 1);
}

/* The number in the string that starts the text, as in "7"; else 0. */
static int64_t quoted_number(dj_unread *unread) {
    enum { LONGEST = 24 };
    dj_str text = dj_str_slice(dj_unread_peek(unread, LONGEST), 1, LONGEST);
    int64_t number = 0;
    return dj_str_to_int(dj_str_slice(text, 0, dj_str_find_char(text, '"')), &number) ? number : 0;
}

static int64_t current_owner(const dj_json_splitter *splitter) {
    return splitter->depth ? splitter->owners[splitter->depth - 1] : 0;
}

static const char *enter(dj_json_splitter *splitter, char c) {
    if (splitter->depth == DJ_JSON_DEPTH_LIMIT) {
        drop_until(&splitter->unread, "\n");
        return too_deep;
    }
    splitter->wrappers += c == '{';
    splitter->saw_list |= c == '[';
    splitter->lists[splitter->depth] = splitter->wrappers ? ++splitter->list_count : 0;
    bool is_filed = splitter->depth && splitter->open[splitter->depth - 1] == '{' && splitter->key_number;
    splitter->owners[splitter->depth] = is_filed ? splitter->key_number : current_owner(splitter);
    splitter->open[splitter->depth++] = c;
    dj_unread_drop(&splitter->unread, 1);
    return NULL;
}

static const char *leave(dj_json_splitter *splitter, char c) {
    dj_unread_drop(&splitter->unread, 1);
    if (!splitter->depth || (splitter->open[splitter->depth - 1] == '{') != (c == '}')) {
        return splitter->after_fault ? NULL : invalid;
    }
    splitter->wrappers -= splitter->open[--splitter->depth] == '{';
    return NULL;
}

/*
 * Skips a value that is not an array or an object. That is a fault, except for a wrapper's own values, a null in a
 * list, a comment above the data and a Markdown fence around it.
 */
static const char *pass_value(dj_json_splitter *splitter, dj_str text, dj_json_piece *piece) {
    dj_unread *unread = &splitter->unread;
    bool harmless = splitter->wrappers || (splitter->depth && dj_str_starts(text, "null"));
    bool is_comment = !splitter->record_count && (dj_str_starts(text, "//") || dj_str_starts(text, "# "));
    harmless |= !splitter->depth && (is_comment || dj_str_starts(text, "```"));
    bool indented = !unread->line_begun && unread->column > 0;
    bool same_fault = splitter->after_fault && (indented || piece->position.line == splitter->fault_line);
    if (text.ptr[0] == '"' && splitter->depth) {
        splitter->key_number = quoted_number(unread);
        drop_string(unread);
    } else {
        dj_unread_drop(unread, 1);
        drop_until(unread, splitter->depth ? "\n,\"{}[]" : "\n");
    }
    piece->stray = !harmless && !same_fault;
    return piece->stray ? invalid : NULL;
}

static const char *take_object(dj_json_splitter *splitter, dj_json_piece *piece) {
    dj_json_extent scan = dj_json_find_object_end(&splitter->unread);
    if (scan.outcome == DJ_JSON_WRAPPER) {
        return enter(splitter, '{');
    }
    splitter->last = scan;
    splitter->record_count++;
    splitter->after_fault = false;
    piece->text = dj_str_slice(dj_unread_text(&splitter->unread), 0, scan.len);
    piece->needs_mending = scan.needs_mending;
    if (scan.outcome == DJ_JSON_WHOLE) {
        return NULL;
    }
    dj_json_piece_failed(splitter);
    if (scan.outcome == DJ_JSON_CUT && scan.resume == scan.len) {
        splitter->depth = 0;
        return cut_short;
    }
    if (scan.outcome == DJ_JSON_TOO_DEEP && scan.resume == scan.len) {
        return too_deep;
    }
    return scan.outcome == DJ_JSON_TOO_LARGE ? too_large : invalid;
}

static dj_str skip_separators(dj_unread *unread) {
    for (;;) {
        dj_str text = dj_unread_peek(unread, sizeof "null");
        size_t len = strspn(text.ptr, " \t\r\n,\x1E");
        if (len == 0) {
            return text;
        }
        dj_unread_drop(unread, len);
    }
}

bool dj_json_next_piece(dj_json_splitter *splitter, dj_json_piece *piece) {
    dj_unread *unread = &splitter->unread;
    dj_unread_drop(unread, splitter->last.len);
    splitter->last = (dj_json_extent){0};
    do {
        dj_str text = skip_separators(unread);
        *piece = (dj_json_piece){
            .position = {unread->lines_passed + 1, unread->line_begun ? splitter->record_count + 1 : 0},
            .list = splitter->depth ? splitter->lists[splitter->depth - 1] : 0,
            .owner = current_owner(splitter),
        };
        if (!text.len) {
            piece->fault = splitter->depth ? cut_short : NULL;
            splitter->depth = 0;
            return piece->fault != NULL;
        }
        char c = text.ptr[0];
        piece->fault = c == '{'               ? take_object(splitter, piece)
                       : c == '['             ? enter(splitter, c)
                       : c == '}' || c == ']' ? leave(splitter, c)
                                              : pass_value(splitter, text, piece);
    } while (!piece->fault && !piece->text.len);
    splitter->after_fault |= piece->fault != NULL;
    splitter->fault_line = piece->position.line;
    return true;
}

void dj_json_piece_failed(dj_json_splitter *splitter) {
    splitter->last.len = splitter->last.resume;
    splitter->after_fault = true;
}
