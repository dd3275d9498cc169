/* Character references of HTML and XML: &lt;, &#39; and &#x2F;. */
#ifndef DJ_TEXT_HTML_ENTITY_H
#define DJ_TEXT_HTML_ENTITY_H

#include "base/str.h"

typedef struct {
    size_t length;      /* from the ampersand to the semicolon; 0 if there is no entity */
    uint32_t character; /* a number is given as written, even if Unicode has no such character */
    bool is_html_only;  /* XML would refuse it */
} dj_html_entity;

/* The entity that starts the text. It knows the names that trackers and CI pages write; &nbsp; gives a plain space. */
dj_html_entity dj_html_entity_at(dj_str text);

static inline bool dj_html_entity_is_printable_ascii(dj_html_entity entity) {
    return entity.character >= ' ' && entity.character <= '~';
}

#endif
