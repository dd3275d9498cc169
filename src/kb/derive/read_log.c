#include "kb/derive/read_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "text/decode.h"
#include "text/redact.h"

enum { LONGEST_HEADING = 300, PROSE_WINDOW = 8 << 10 };

typedef struct {
    dj_reader reader;
    dj_reader *text;
    dj_writer *copy;
    XXH3_state_t *hash;
} tapped_reader;

static dj_status read_tapped(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    tapped_reader *tap = (tapped_reader *)self;
    DJ_TRY(tap->text->read(tap->text, into, capacity, got, error));
    dj_str rest = {into, *got};
    for (dj_str piece; tap->hash && dj_str_next(&rest, '\r', &piece);) {
        XXH3_128bits_update(tap->hash, piece.ptr, piece.len);
    }
    return tap->copy && *got ? tap->copy->write(tap->copy, (dj_str){into, *got}, error) : DJ_OK;
}

static dj_status start_hash(tapped_reader *tap, dj_error *error) {
    tap->hash = XXH3_createState();
    if (!tap->hash) {
        return DJ_FAIL_MEMORY(error);
    }
    XXH3_128bits_reset(tap->hash);
    return DJ_OK;
}

static void end_hash(tapped_reader *tap, char key[static DJ_LOG_KEY_LENGTH + 1]) {
    if (tap->hash) {
        XXH128_hash_t hash = XXH3_128bits_digest(tap->hash);
        snprintf(key, DJ_LOG_KEY_LENGTH + 1, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
        XXH3_freeState(tap->hash);
    }
}

dj_status dj_log_read_text(dj_kb *kb, dj_reader *text, const dj_diagnose_options *options, dj_writer *copy,
                           dj_read_log *log, dj_error *error) {
    *log = (dj_read_log){0};
    dj_rules *rules = NULL;
    DJ_TRY(dj_kb_rules(kb, &rules, error));
    tapped_reader tap = {.reader = {read_tapped}, .text = text, .copy = copy};
    DJ_TRY(options->excerpt ? start_hash(&tap, error) : DJ_OK);
    dj_status status = dj_diagnose(rules, &tap.reader, options, &log->diagnosis, error);
    end_hash(&tap, log->key);
    return status;
}

dj_status dj_with_text(const dj_input *input, dj_status (*use)(void *context, dj_reader *text, dj_error *error),
                       void *context, dj_error *error) {
    dj_decoder *decoder = NULL;
    dj_status status = dj_decoder_open(input->bytes, &decoder, error);
    if (status == DJ_OK) {
        status = use(context, dj_decoder_reader(decoder), error);
        dj_decoder_close(decoder);
    }
    if (status != DJ_OK) {
        dj_error_prefix(error, "%.*s", DJ_FMT(input->name));
    }
    return status;
}

typedef struct {
    dj_kb *kb;
    const dj_diagnose_options *options;
    dj_writer *copy;
    dj_read_log *log;
} reading;

static dj_status read_decoded(void *context, dj_reader *text, dj_error *error) {
    const reading *read = context;
    return dj_log_read_text(read->kb, text, read->options, read->copy, read->log, error);
}

static bool is_key(dj_str text) {
    size_t digits = 0;
    while (digits < text.len && dj_is_hex(text.ptr[digits])) {
        digits++;
    }
    return digits == DJ_LOG_KEY_LENGTH && digits == text.len;
}

dj_status dj_log_read(dj_kb *kb, const dj_input *input, const dj_diagnose_options *options, dj_writer *copy,
                      dj_read_log *log, dj_error *error) {
    *log = (dj_read_log){0};
    dj_rules *rules = NULL;
    DJ_TRY(dj_kb_rules(kb, &rules, error)); /* first, so that a bad rule is not blamed on the input */
    DJ_TRY(dj_with_text(input, read_decoded, &(reading){kb, options, copy, log}, error));
    if (is_key(input->key)) {
        memcpy(log->key, input->key.ptr, DJ_LOG_KEY_LENGTH);
    }
    return DJ_OK;
}

typedef struct {
    dj_writer *output;
    char key[DJ_LOG_KEY_LENGTH + 1];
} redacting;

static dj_status redact_decoded(void *context, dj_reader *text, dj_error *error) {
    redacting *redact = context;
    tapped_reader tap = {.reader = {read_tapped}, .text = text};
    DJ_TRY(start_hash(&tap, error));
    dj_status status = dj_redact_stream(&tap.reader, redact->output, error);
    end_hash(&tap, redact->key);
    return status;
}

dj_status dj_kb_redact(const dj_input *input, dj_writer *output, dj_buf *key, dj_error *error) {
    redacting redact = {.output = output};
    DJ_TRY(dj_with_text(input, redact_decoded, &redact, error));
    if (!key) {
        return DJ_OK;
    }
    dj_buf_puts(key, redact.key);
    return dj_buf_check(key, error);
}

/* Takes YAML front matter off the text, and gives the title in it. */
static dj_str take_front_matter(dj_str *text) {
    dj_str rest = dj_str_slice(*text, 0, PROSE_WINDOW);
    dj_str title = DJ_STR("");
    dj_str line = {0};
    bool opens = dj_str_next_line(&rest, &line) && dj_str_is(line, "---");
    while (opens && dj_str_next_line(&rest, &line)) {
        if (dj_str_is(line, "---")) {
            *text = dj_str_trim_start(dj_str_from(*text, (size_t)(rest.ptr - text->ptr)));
            bool quoted = dj_str_starts(title, "\"") || dj_str_starts(title, "'");
            return quoted ? dj_str_slice(title, 1, title.len - 1) : title;
        }
        title = dj_str_starts(line, "title:") ? dj_str_trim(dj_str_from(line, strlen("title:"))) : title;
    }
    return DJ_STR("");
}

dj_str dj_log_heading(dj_str text) {
    dj_str rest = dj_str_trim_start(text);
    dj_str title = take_front_matter(&rest);
    if (title.len) {
        return title;
    }
    dj_str first = {0};
    dj_str second = {0};
    dj_str_next_line(&rest, &first);
    dj_str_next_line(&rest, &second);
    bool marked = dj_str_starts(first, "# ");
    bool stands_apart = marked || dj_str_trim(second).len == 0;
    if (!stands_apart || first.len > LONGEST_HEADING || dj_str_find_char(first, '\x1b') != DJ_ABSENT) {
        return DJ_STR("");
    }
    return dj_str_trim(dj_str_from(first, marked));
}

bool dj_log_is_pasted_report(dj_str text) {
    static const char *const signs[] = {"```",
                                        " I ",
                                        "\nI ",
                                        "I'm ",
                                        "I've ",
                                        " my ",
                                        "\nMy ",
                                        " we ",
                                        "\nWe ",
                                        "\n## ",
                                        "\n### ",
                                        "the following error",
                                        "Steps to reproduce",
                                        "Describe the "};
    dj_str heading = dj_log_heading(text);
    if (dj_str_find_char(heading, ' ') == DJ_ABSENT) {
        return false;
    }
    dj_str opening = dj_str_slice(text, 0, PROSE_WINDOW);
    for (size_t i = 0; i < DJ_COUNT(signs); i++) {
        if (dj_str_has(opening, signs[i])) {
            return true;
        }
    }
    return dj_str_starts(opening, "# ");
}
