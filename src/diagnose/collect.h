/* Reads a log's lines into messages. */
#ifndef DJ_DIAGNOSE_COLLECT_H
#define DJ_DIAGNOSE_COLLECT_H

#include "diagnose/chunk.h"

/* Finds the steps and the messages, and merges messages that report the same failure. */
void dj_collect(dj_chunk *chunk);

#endif
