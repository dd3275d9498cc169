/* XML as a stream of start tags, any of which can be read whole as a small tree. */
#ifndef DJ_IMPORTERS_XML_ELEMENT_H
#define DJ_IMPORTERS_XML_ELEMENT_H

#include "importers/source.h"
#include "importers/unread.h"

typedef struct dj_element {
    dj_str name;
    dj_pairs attributes;
    dj_str text; /* without the text of its children */
    struct dj_element *child;
    struct dj_element *next;
} dj_element;

/* These take NULL, and give NULL or empty text for what is absent. */
const dj_element *dj_xml_child(const dj_element *parent, const char *name);
dj_str dj_xml_attribute(const dj_element *element, const char *name);
/* A child's text, trimmed. */
dj_str dj_xml_value(const dj_element *parent, const char *name);
dj_time dj_xml_time(const dj_element *parent, const char *name);

static inline const dj_element *dj_xml_first(const dj_element *parent) {
    return parent ? parent->child : NULL;
}

#define DJ_XML_EACH(item, parent)                                                                                      \
    for (const dj_element *item = dj_xml_first(parent); (item); (item) = (item)->next) /* NOLINT(*-parentheses) */

/* Parses one element into the arena. Characters that XML forbids and stray ampersands are mended. */
dj_status dj_xml_parse(dj_arena *arena, dj_str text, const dj_element **element, dj_error *error);
/* Whether the text is a well-formed document or, unless `whole`, the start of one. */
bool dj_xml_is_well_formed(dj_str text, bool whole);

/*
 * Records are cut out of the text before they are parsed, so that a broken one does not end the file, and no entity
 * that the document declares is ever expanded. Start from {.source, .unread.input}.
 */
typedef struct {
    dj_source *source;
    dj_unread unread;
    dj_str name; /* of the start tag that the stream is at */
    dj_position position;
    size_t tag_len;
    int64_t record_count;
    int64_t depth;
    const char *unwanted; /* an element whose text is left out of records */
} dj_xml_stream;

/* Moves to the next start tag. */
bool dj_xml_next(dj_xml_stream *stream);
/* Parses the tag alone, into the source's arena. NULL if it is broken. */
const dj_element *dj_xml_read_tag(dj_xml_stream *stream);
/* Parses the whole element into the source's arena, and moves past it. */
dj_status dj_xml_read_record(dj_xml_stream *stream, const dj_element **record, dj_error *error);

#endif
