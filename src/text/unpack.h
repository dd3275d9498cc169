/* Compressed streams and archives, read in place as they stream past. */
#ifndef DJ_TEXT_UNPACK_H
#define DJ_TEXT_UNPACK_H

#include "base/date.h"
#include "base/sniff.h"
#include "base/stream.h"

/* An input may unpack to DJ_UNPACK_FREE_GIB plus DJ_UNPACK_RATIO times its size. Logs shrink 10 to 50 times. */
enum { DJ_UNPACK_FREE_GIB = 4, DJ_UNPACK_RATIO = 200 };

/* Shared by all the layers of one input, so that nesting cannot multiply the limit. Start from {0}. */
typedef struct {
    uint64_t packed;
    uint64_t unpacked;
    unsigned depth; /* layers now open */
} dj_expansion;

typedef struct {
    dj_str name; /* valid until the next member */
    dj_time modified;
} dj_member;

typedef struct dj_unpacker dj_unpacker;

/* Borrows `input` and `expansion`. A compressed stream is ready to read; an archive after dj_unpacker_next. */
dj_status dj_unpacker_open(dj_reader *input, dj_packing packing, dj_expansion *expansion, dj_unpacker **unpacker,
                           dj_error *error);
/* Moves to an archive's next regular file. DJ_NOT_FOUND at the end. */
dj_status dj_unpacker_next(dj_unpacker *unpacker, dj_member *member, dj_error *error);
dj_reader *dj_unpacker_reader(dj_unpacker *unpacker);
void dj_unpacker_close(dj_unpacker *unpacker);

#endif
