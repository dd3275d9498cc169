/* Heuristics that tell a person's writing from code and from a tool's output. See also data/text/prose.json. */
#ifndef DJ_TEXT_PROSE_H
#define DJ_TEXT_PROSE_H

#include "base/str.h"

/* Whether the line is mostly plain words, and so no code. Tools write such lines too: "no space left on device". */
bool dj_is_prose(dj_str line);
/* Whether the line starts or ends as a sentence does. Commands seldom do, even those that are all plain words. */
bool dj_is_sentence_shaped(dj_str line);
/* Whether the line is a long run of words with no label such as "error: ". */
bool dj_is_paragraph(dj_str line);
/* Whether the line states something, and is neither a command nor a note of progress such as "Linking the app...". */
bool dj_is_statement(dj_str line);
/* Whether a person wrote the line and no tool did, to judge by words such as "I" and "thanks". */
bool dj_is_personal(dj_str line);

/* Whether the text is a report that a person wrote around some output. It then has a title, and may hold fixes. */
bool dj_is_written_report(dj_str text);
/* The title in the text's front matter, or its first line if that stands apart. Otherwise empty. */
dj_str dj_written_title(dj_str text);

#endif
