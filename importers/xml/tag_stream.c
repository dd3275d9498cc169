#include "base/wordlist.h"
#include "importers/xml/element.h"

enum { LONGEST_TAG = 8 << 20 }; /* a test's whole message may be an attribute */

typedef enum { END_OF_INPUT, START_TAG, END_TAG } tag_kind;

/* Moves bytes off the unread text, and into `record` unless that is NULL. */
static void pass(dj_unread *unread, size_t len, dj_buf *record) {
    if (record) {
        dj_buf_add(record, dj_str_slice(dj_unread_text(unread), 0, len));
    }
    dj_unread_drop(unread, len);
}

/* Stops before `mark`, or at the end. */
static void pass_until(dj_unread *unread, const char *mark, dj_buf *record) {
    dj_str wanted = dj_str_of(mark);
    for (;;) {
        dj_str text = dj_unread_peek(unread, wanted.len);
        size_t found = dj_str_find(text, wanted);
        if (found != DJ_ABSENT || text.len < wanted.len) {
            pass(unread, found, record);
            return;
        }
        pass(unread, text.len - wanted.len + 1, record);
    }
}

/* The length up to and including the `>`, or up to a `<`, which no valid tag holds. */
static size_t tag_length(dj_unread *unread) {
    char quote = '\0';
    size_t at = 1;
    for (dj_str text; at < LONGEST_TAG && at < (text = dj_unread_peek(unread, at + 1)).len;) {
        for (; at < text.len; at++) {
            char c = text.ptr[at];
            if (c == '<' || (c == '>' && !quote)) {
                return at + (c == '>');
            }
            if (c == quote || (!quote && (c == '"' || c == '\''))) {
                quote = (char)(quote ? '\0' : c);
            }
        }
    }
    return at;
}

static dj_str tag_name(dj_str tag) {
    tag = dj_str_from(tag, dj_str_starts(tag, "</") ? 2 : 1);
    size_t len = 0;
    while (len < tag.len && !dj_is_space(tag.ptr[len]) && tag.ptr[len] != '/' && tag.ptr[len] != '>') {
        len++;
    }
    return dj_str_slice(tag, 0, len);
}

static dj_str current_tag(const dj_xml_stream *stream) {
    return dj_str_slice(dj_unread_text(&stream->unread), 0, stream->tag_len);
}

/* Passes the current tag, then text, comments and declarations, and stops at the next tag. */
static tag_kind find_tag(dj_xml_stream *stream, dj_buf *record) {
    static const struct {
        const char *start;
        const char *end;
    } asides[] = {{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<?", ">"}, {"<!", ">"}};
    dj_unread *unread = &stream->unread;
    bool unwanted = stream->tag_len && stream->unwanted && dj_str_is(stream->name, stream->unwanted);
    pass(unread, stream->tag_len, record);
    if (unwanted) {
        pass_until(unread, "<", NULL);
    }
    for (;;) {
        pass_until(unread, "<", record);
        dj_str text = dj_unread_peek(unread, strlen("<![CDATA["));
        size_t i = text.len > 1 && dj_is_one_of(text.ptr[1], "!?") ? 0 : DJ_COUNT(asides);
        while (i < DJ_COUNT(asides) && !dj_str_starts(text, asides[i].start)) {
            i++;
        }
        if (i == DJ_COUNT(asides)) {
            stream->tag_len = text.len ? tag_length(unread) : 0;
            stream->name = tag_name(current_tag(stream));
            return !stream->tag_len ? END_OF_INPUT : dj_str_starts(current_tag(stream), "</") ? END_TAG : START_TAG;
        }
        pass_until(unread, asides[i].end, record);
    }
}

static bool is_self_closing(const dj_xml_stream *stream) {
    return dj_str_ends(current_tag(stream), "/>");
}

bool dj_xml_next(dj_xml_stream *stream) {
    tag_kind kind;
    while ((kind = find_tag(stream, NULL)) == END_TAG) {
        stream->depth--;
    }
    stream->depth += kind == START_TAG && !is_self_closing(stream);
    stream->position.line = stream->unread.lines_passed + 1;
    stream->position.record = stream->unread.line_begun ? stream->record_count + 1 : 0;
    return kind == START_TAG;
}

const dj_element *dj_xml_read_tag(dj_xml_stream *stream) {
    dj_str tag = current_tag(stream);
    dj_arena *arena = &stream->source->arena;
    if (!is_self_closing(stream)) {
        tag = dj_arena_printf(arena, "%.*s/>", DJ_FMT(dj_str_slice(tag, 0, tag.len - 1)));
    }
    const dj_element *element = NULL;
    dj_error ignored;
    return dj_xml_parse(arena, tag, &element, &ignored) == DJ_OK ? element : NULL;
}

static dj_status cut_record(dj_xml_stream *stream, dj_buf *text, dj_error *error) {
    if (!is_self_closing(stream)) {
        dj_str name = dj_arena_copy(&stream->source->arena, stream->name);
        tag_kind kind;
        while ((kind = find_tag(stream, text)) != END_OF_INPUT && !dj_str_equal(stream->name, name)) {
        }
        stream->depth = kind == END_OF_INPUT ? 0 : stream->depth - 1;
        if (kind != END_TAG) {
            stream->tag_len = 0; /* the next record starts here */
            return DJ_FAIL(error, DJ_INVALID, "%s",
                           kind == START_TAG ? "a record has no end tag" : "the XML is cut short");
        }
    }
    pass(&stream->unread, stream->tag_len, text);
    stream->tag_len = 0;
    if (text->status == DJ_TOO_LARGE) {
        return DJ_FAIL(error, DJ_TOO_LARGE, "a record is larger than the limit of %d MiB", DJ_RECORD_LIMIT >> 20);
    }
    return dj_buf_check(text, error);
}

dj_status dj_xml_read_record(dj_xml_stream *stream, const dj_element **record, dj_error *error) {
    dj_buf text = {.limit = DJ_RECORD_LIMIT};
    stream->record_count++;
    dj_status status = cut_record(stream, &text, error);
    if (status == DJ_OK) {
        status = dj_xml_parse(&stream->source->arena, dj_buf_str(&text), record, error);
    }
    dj_buf_free(&text);
    return status;
}
