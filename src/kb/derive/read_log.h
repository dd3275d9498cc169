/* Decodes, diagnoses and hashes one log or pasted report in a single pass. */
#ifndef DJ_KB_DERIVE_READ_LOG_H
#define DJ_KB_DERIVE_READ_LOG_H

#include "kb/handle.h"
#include "text/prose.h"

enum { DJ_LOG_KEY_LENGTH = 32 };

typedef struct {
    dj_diagnosis diagnosis;
    char key[DJ_LOG_KEY_LENGTH + 1]; /* with `excerpt`: the hash of the content, whatever its line ends and encoding */
} dj_diagnosed_log;

/* `copy`, which may be NULL, gets the text too. Free the diagnosis whatever the status. */
dj_status dj_kb_read_log_text(dj_kb *kb, dj_reader *text, const dj_diagnose_options *options, dj_writer *copy,
                              dj_diagnosed_log *log, dj_error *error);
/* The same for bytes as they were saved. The message names the input. */
dj_status dj_kb_read_log(dj_kb *kb, const dj_input *input, const dj_diagnose_options *options, dj_writer *copy,
                         dj_diagnosed_log *log, dj_error *error);

/* Calls `use` on the input's decoded text. The message names the input. */
dj_status dj_with_decoded_text(const dj_input *input, dj_status (*use)(void *context, dj_reader *text, dj_error *error),
                               void *context, dj_error *error);

#endif
