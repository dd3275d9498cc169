#include "importers/xml/element.h"

#include <expat.h>

#include "base/utf8.h"
#include "text/html_entity.h"

enum { DEEPEST = 64, MOST_PARTS = 500000 };

/* XML forbids the escape character, but colour codes can only be removed later if it survives. */
#define ESCAPE_STAND_IN "\u241B"

const dj_element *dj_xml_child(const dj_element *parent, const char *name) {
    DJ_XML_EACH(child, parent) {
        if (dj_str_is(child->name, name)) {
            return child;
        }
    }
    return NULL;
}

dj_str dj_xml_attribute(const dj_element *element, const char *name) {
    for (size_t i = 0; element && i < element->attributes.count; i++) {
        if (dj_str_is(element->attributes.items[i].key, name)) {
            return element->attributes.items[i].value;
        }
    }
    return DJ_STR("");
}

dj_str dj_xml_value(const dj_element *parent, const char *name) {
    const dj_element *child = dj_xml_child(parent, name);
    return child ? dj_str_trim(child->text) : DJ_STR("");
}

dj_time dj_xml_time(const dj_element *parent, const char *name) {
    dj_time time = 0;
    return dj_time_parse(dj_xml_value(parent, name), &time) ? time : 0;
}

typedef struct {
    XML_Parser parser;
    dj_arena *arena;
    dj_buf text; /* of all open elements, outermost first */
    struct {
        dj_element *element;
        dj_element *last_child;
        size_t text_start;
    } open[DEEPEST + 1];
    size_t depth;
    size_t parts;
    bool too_large;
} builder;

static dj_str copy_with_escapes(dj_arena *arena, dj_str text) {
    dj_str copy = dj_arena_copy(arena, text);
    char *to = (char *)copy.ptr;
    size_t len = 0;
    if (!dj_str_has(copy, ESCAPE_STAND_IN)) {
        return copy;
    }
    for (size_t at = 0; at < text.len; len++) {
        bool is_escape = dj_str_starts(dj_str_from(text, at), ESCAPE_STAND_IN);
        to[len] = (char)(is_escape ? '\x1B' : text.ptr[at]);
        at += is_escape ? strlen(ESCAPE_STAND_IN) : 1;
    }
    to[len] = '\0';
    return (dj_str){to, len};
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    builder *b = context;
    b->too_large |= b->depth == DEEPEST || ++b->parts > MOST_PARTS;
    dj_element *element = b->too_large ? NULL : dj_arena_alloc(b->arena, 1, sizeof *element);
    if (!element) {
        XML_StopParser(b->parser, XML_FALSE);
        return;
    }
    element->name = dj_arena_copy(b->arena, dj_str_of(name));
    for (; attributes[0] && ++b->parts <= MOST_PARTS; attributes += 2) {
        dj_pair pair = {dj_arena_copy(b->arena, dj_str_of(attributes[0])),
                        copy_with_escapes(b->arena, dj_str_of(attributes[1]))};
        DJ_PUSH(b->arena, &element->attributes, pair);
    }
    dj_element *previous = b->open[b->depth].last_child;
    *(previous ? &previous->next : &b->open[b->depth].element->child) = element;
    b->open[b->depth++].last_child = element;
    b->open[b->depth].element = element;
    b->open[b->depth].last_child = NULL;
    b->open[b->depth].text_start = b->text.len;
}

static void on_end(void *context, const XML_Char *name) {
    (void)name;
    builder *b = context;
    if (b->depth) {
        size_t start = b->open[b->depth].text_start;
        b->open[b->depth--].element->text = copy_with_escapes(b->arena, dj_str_from(dj_buf_str(&b->text), start));
        dj_buf_truncate(&b->text, start);
    }
}

static void on_text(void *context, const XML_Char *text, int len) {
    dj_buf_add(&((builder *)context)->text, (dj_str){text, (size_t)len});
}

static dj_status parse_strictly(dj_arena *arena, dj_str text, const dj_element **element, dj_error *error) {
    dj_element document = {0};
    builder b = {.parser = XML_ParserCreate("UTF-8"), .arena = arena, .open[0].element = &document};
    if (!b.parser) {
        return DJ_FAIL_MEMORY(error);
    }
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, on_start, on_end);
    XML_SetCharacterDataHandler(b.parser, on_text);
    XML_Parse(b.parser, text.ptr, (int)text.len, XML_TRUE);
    enum XML_Error fault = XML_GetErrorCode(b.parser);
    bool out_of_memory = fault == XML_ERROR_NO_MEMORY || arena->failed || b.text.status != DJ_OK;
    XML_ParserFree(b.parser);
    dj_buf_free(&b.text);
    *element = document.child;
    if (out_of_memory) {
        return DJ_FAIL_MEMORY(error);
    }
    if (b.too_large) {
        return DJ_FAIL(error, DJ_TOO_LARGE, "a record passes the limit of %d levels or %d elements", DEEPEST,
                       MOST_PARTS);
    }
    return fault == XML_ERROR_NONE ? DJ_OK : DJ_FAIL(error, DJ_INVALID, "invalid XML: %s", XML_ErrorString(fault));
}

static bool is_allowed(uint32_t c) {
    return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c < 0xD800) || (c >= 0xE000 && c < 0xFFFE) ||
           (c >= 0x10000 && c <= 0x10FFFF);
}

static const char *replacement_of(uint32_t c) {
    return c == 0x1B ? ESCAPE_STAND_IN : "\uFFFD";
}

/* Returns how much of `rest` it used. */
static size_t mend_reference(dj_buf *out, dj_str rest) {
    dj_html_entity entity = dj_html_entity_at(rest);
    bool is_xml = entity.length && !entity.is_html_only;
    if (is_xml && !is_allowed(entity.character)) {
        dj_buf_puts(out, replacement_of(entity.character));
        return entity.length;
    }
    dj_buf_puts(out, is_xml ? "&" : "&amp;");
    return 1;
}

static void mend(dj_buf *out, dj_str rest) {
    bool in_cdata = false;
    while (rest.len) {
        uint32_t c = 0;
        size_t used = dj_utf8_decode(rest, &c);
        in_cdata = in_cdata ? !dj_str_starts(rest, "]]>") : dj_str_starts(rest, "<![CDATA[");
        if (c == '&' && !in_cdata) {
            used = mend_reference(out, rest);
        } else if (used && is_allowed(c)) {
            dj_buf_add(out, dj_str_slice(rest, 0, used));
        } else {
            dj_buf_puts(out, replacement_of(c));
        }
        rest = dj_str_from(rest, used ? used : 1);
    }
}

dj_status dj_xml_parse(dj_arena *arena, dj_str text, const dj_element **element, dj_error *error) {
    dj_status status = parse_strictly(arena, text, element, error);
    if (status != DJ_INVALID) {
        return status;
    }
    dj_buf mended = {.limit = DJ_RECORD_LIMIT};
    mend(&mended, text);
    status = dj_buf_check(&mended, error);
    if (status == DJ_OK) {
        status = parse_strictly(arena, dj_buf_str(&mended), element, error);
    }
    dj_buf_free(&mended);
    return status;
}

bool dj_xml_is_well_formed(dj_str text, bool whole) {
    XML_Parser parser = XML_ParserCreate("UTF-8");
    if (!parser) {
        return false;
    }
    XML_SetDefaultHandler(parser, NULL); /* which stops entities from being expanded */
    bool sound = XML_Parse(parser, text.ptr, (int)text.len, whole) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return sound;
}
