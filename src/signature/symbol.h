/* One spelling for a linker's symbol, whichever compiler made it and whether or not it was demangled. */
#ifndef DJ_SIGNATURE_SYMBOL_H
#define DJ_SIGNATURE_SYMBOL_H

#include "base/buf.h"

/* Appends the qualified name alone: no return type, parameters, template arguments, version or decoration. */
void dj_symbol_name(dj_buf *out, dj_str symbol);
/* A heuristic: whether the message comes from a platform that spells the C name `deflate` as `_deflate`. */
bool dj_symbols_have_underscore(dj_str message);

#endif
