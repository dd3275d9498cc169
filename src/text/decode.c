#include "text/decode.h"

#include <stdlib.h>

#include "base/lanes.h"
#include "base/sniff.h"
#include "base/utf8.h"
#include "text/codepage.h"
#include "text/unpack.h"

enum {
    STRETCH = 1 << 10, /* the most of a line that is judged at once, so that read sizes change nothing */
    BYTE_ORDER_MARK = 0xFEFF,
};

struct dj_decoder {
    dj_reader reader;
    dj_reader *input;
    dj_encoding encoding;
    dj_buf raw; /* read, and not yet converted */
    dj_buf converted;
    size_t served;
    bool ended;
    dj_status end_status; /* why the input ended, told once all before it is served */
    dj_error end_error;
    dj_codepage codepage;
    dj_buf packed_head;
    dj_memory_reader packed;
    dj_expansion expansion;
    dj_unpacker *unpacker;
};

/* How many leading bytes are ASCII other than NUL. This is all that most input costs. */
static size_t ascii_length(dj_str text) {
    enum { GROUP = 4 * DJ_LANES };
    size_t at = 0;
    for (; text.len - at >= GROUP; at += GROUP) {
        dj_lanes plain = dj_lanes_at(text.ptr + at) > 0;
        for (size_t i = DJ_LANES; i < GROUP; i += DJ_LANES) {
            plain &= dj_lanes_at(text.ptr + at + i) > 0;
        }
        if (dj_lanes_bits(plain) != UINT16_MAX) {
            break;
        }
    }
    for (unsigned others = 0; text.len - at >= DJ_LANES; at += DJ_LANES) {
        if ((others = dj_lanes_bits(dj_lanes_at(text.ptr + at) <= 0))) {
            return at + (size_t)__builtin_ctz(others);
        }
    }
    while (at < text.len && (signed char)text.ptr[at] > 0) {
        at++;
    }
    return at;
}

/* From a byte that is not ASCII to the end of its line. Empty if more input is needed to tell. */
static dj_str stretch_at(dj_str text, bool ended) {
    size_t end = dj_str_find_char(dj_str_slice(text, 0, STRETCH), '\n');
    if (end != DJ_ABSENT) {
        return dj_str_slice(text, 0, end);
    }
    if (text.len <= STRETCH) {
        return ended ? text : DJ_STR("");
    }
    end = STRETCH;
    while (end > STRETCH - 3 && ((unsigned char)text.ptr[end] & 0xC0) == 0x80) {
        end--;
    }
    return dj_str_slice(text, 0, end);
}

/* How many leading bytes need no change. */
static size_t clean_length(dj_str text, bool ended) {
    size_t at = ascii_length(text);
    while (at < text.len) {
        dj_str stretch = stretch_at(dj_str_from(text, at), ended);
        if (!stretch.len || dj_utf8_valid_length(stretch) < stretch.len ||
            (memchr(stretch.ptr, 0xEF, stretch.len) && dj_str_has(stretch, "\xEF\xBB\xBF"))) {
            break;
        }
        at += stretch.len;
        at += ascii_length(dj_str_from(text, at));
    }
    return at;
}

/* Text in a code page is well-formed only here and there, by chance. */
static bool is_damaged_utf8(dj_str text) {
    size_t sound = 0;
    size_t broken = 0;
    for (size_t at = 0; at < text.len;) {
        uint32_t code_point = 0;
        size_t len = dj_utf8_decode(dj_str_from(text, at), &code_point);
        sound += len > 1 ? len - 1 : 0;
        broken += len == 0;
        at += len ? len : 1;
    }
    return sound >= 2 * broken;
}

static void convert_stretch(dj_decoder *decoder, dj_str stretch) {
    char kept[STRETCH];
    size_t len = 0;
    for (size_t at = 0; at < stretch.len; at++) {
        dj_str rest = dj_str_from(stretch, at);
        if (dj_str_starts(rest, "\xEF\xBB\xBF")) {
            at += 2;
        } else if (dj_str_starts(rest, "\xFF\xFE") && (rest.len < 4 || rest.ptr[3] == '\0')) {
            at++; /* UTF-16 appended to other text, which is readable once its NULs are gone */
        } else if (stretch.ptr[at]) {
            kept[len++] = stretch.ptr[at];
        }
    }
    dj_str text = len ? (dj_str){kept, len} : DJ_STR("");
    if (is_damaged_utf8(text)) {
        dj_utf8_mend(&decoder->converted, text);
    } else {
        dj_codepage_convert(&decoder->codepage, text, &decoder->converted);
    }
}

/* Both converters return how much of `raw` they used. */
static size_t convert_bytes(dj_decoder *decoder, dj_str raw) {
    size_t at = 0;
    for (;;) {
        size_t clean = clean_length(dj_str_from(raw, at), decoder->ended);
        dj_buf_add(&decoder->converted, dj_str_slice(raw, at, at + clean));
        at += clean;
        dj_str stretch = stretch_at(dj_str_from(raw, at), decoder->ended);
        if (!stretch.len) {
            return at;
        }
        convert_stretch(decoder, stretch);
        at += stretch.len;
    }
}

static uint32_t unit_at(dj_str raw, size_t at, dj_encoding order) {
    const unsigned char *bytes = (const unsigned char *)raw.ptr + at;
    return order == DJ_ENCODING_UTF16_BIG ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static size_t convert_utf16(dj_decoder *decoder, dj_str raw) {
    size_t at = 0;
    for (; raw.len - at >= (decoder->ended ? 2U : 4U); at += 2) {
        uint32_t unit = unit_at(raw, at, decoder->encoding);
        uint32_t low = unit >> 10 == 0x36 && raw.len - at >= 4 ? unit_at(raw, at + 2, decoder->encoding) : 0;
        if (low >> 10 == 0x37) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        if (unit && unit != BYTE_ORDER_MARK) {
            dj_utf8_encode(&decoder->converted, unit);
        }
    }
    return decoder->ended ? raw.len : at;
}

static size_t pull(dj_decoder *decoder, char *into, size_t capacity) {
    size_t got = 0;
    if (!decoder->ended) {
        decoder->end_status = decoder->input->read(decoder->input, into, capacity, &got, &decoder->end_error);
        got = decoder->end_status == DJ_OK ? got : 0;
        decoder->ended = got == 0;
    }
    return got;
}

static dj_status pull_raw(dj_decoder *decoder, size_t most, dj_error *error) {
    dj_buf *raw = &decoder->raw;
    if (dj_buf_reserve(raw, most)) {
        raw->len += pull(decoder, raw->ptr + raw->len, most);
        raw->ptr[raw->len] = '\0';
    }
    return dj_buf_check(raw, error);
}

static dj_status convert(dj_decoder *decoder, dj_error *error) {
    dj_buf_truncate(&decoder->converted, 0);
    decoder->served = 0;
    dj_str raw = dj_buf_str(&decoder->raw);
    size_t used = decoder->encoding == DJ_ENCODING_BYTES ? convert_bytes(decoder, raw) : convert_utf16(decoder, raw);
    memmove(decoder->raw.ptr, raw.ptr + used, raw.len - used);
    dj_buf_truncate(&decoder->raw, raw.len - used);
    return dj_buf_check(&decoder->converted, error);
}

static dj_status read_decoded(dj_reader *self, char *into, size_t capacity, size_t *got, dj_error *error) {
    dj_decoder *decoder = (dj_decoder *)self;
    *got = 0;
    while (decoder->served == decoder->converted.len) {
        if (decoder->raw.len == 0 && decoder->ended) {
            return decoder->end_status == DJ_OK ? DJ_OK
                                                : DJ_FAIL(error, decoder->end_status, "%s", decoder->end_error.message);
        }
        if (decoder->raw.len == 0 && decoder->encoding == DJ_ENCODING_BYTES) {
            /* Clean text goes straight to the caller, with no copy. */
            dj_str fresh = {into, pull(decoder, into, capacity)};
            *got = clean_length(fresh, false);
            dj_buf_add(&decoder->raw, dj_str_from(fresh, *got));
            if (*got) {
                return dj_buf_check(&decoder->raw, error);
            }
        }
        DJ_TRY(pull_raw(decoder, DJ_DECODE_HEAD, error));
        DJ_TRY(convert(decoder, error));
    }
    dj_str piece = dj_str_slice(dj_buf_str(&decoder->converted), decoder->served, decoder->served + capacity);
    memcpy(into, piece.ptr, piece.len);
    decoder->served += piece.len;
    *got = piece.len;
    return DJ_OK;
}

static dj_status read_head(dj_decoder *decoder, dj_error *error) {
    while (!decoder->ended && decoder->raw.len < DJ_DECODE_HEAD) {
        DJ_TRY(pull_raw(decoder, DJ_DECODE_HEAD - decoder->raw.len, error));
    }
    if (decoder->end_status != DJ_OK && decoder->raw.len == 0) {
        return DJ_FAIL(error, decoder->end_status, "%s", decoder->end_error.message);
    }
    return DJ_OK;
}

static dj_status start_unpacking(dj_decoder *decoder, dj_packing packing, dj_error *error) {
    decoder->packed_head = decoder->raw;
    decoder->raw = (dj_buf){0};
    decoder->packed = dj_memory_reader_of(dj_buf_str(&decoder->packed_head));
    decoder->packed.next = decoder->ended ? NULL : decoder->input;
    decoder->ended = false;
    DJ_TRY(dj_unpacker_open(&decoder->packed.reader, packing, &decoder->expansion, &decoder->unpacker, error));
    decoder->input = dj_unpacker_reader(decoder->unpacker);
    return read_head(decoder, error);
}

static dj_status start(dj_decoder *decoder, dj_error *error) {
    DJ_TRY(read_head(decoder, error));
    dj_packing packing = dj_packing_of(dj_buf_str(&decoder->raw));
    if (packing == DJ_PACKING_GZIP || packing == DJ_PACKING_COMPRESSED) {
        DJ_TRY(start_unpacking(decoder, packing, error));
    }
    dj_str head = dj_buf_str(&decoder->raw);
    if (dj_packing_of(head) == DJ_PACKING_ARCHIVE) {
        return DJ_FAIL(error, DJ_INVALID, "is an archive, not a log; import it, or unpack it and name a log inside");
    }
    decoder->encoding = dj_encoding_of(head);
    bool only_nuls = head.len && head.ptr[0] == '\0' && memcmp(head.ptr, head.ptr + 1, head.len - 1) == 0;
    DJ_TRY(convert(decoder, error));
    dj_str text = dj_buf_str(&decoder->converted);
    if (only_nuls || dj_is_binary(text)) {
        return DJ_FAIL(error, DJ_INVALID, "is binary data, not text");
    }
    bool empty = decoder->ended && decoder->end_status == DJ_OK && dj_str_trim(text).len == 0;
    return empty ? DJ_FAIL(error, DJ_INVALID, "is empty") : DJ_OK;
}

dj_status dj_decoder_open(dj_reader *input, dj_decoder **decoder, dj_error *error) {
    dj_decoder *made = calloc(1, sizeof *made);
    *decoder = NULL;
    if (!made) {
        return DJ_FAIL_MEMORY(error);
    }
    made->reader.read = read_decoded;
    made->input = input;
    dj_status status = start(made, error);
    if (status != DJ_OK) {
        dj_decoder_close(made);
        return status;
    }
    *decoder = made;
    return DJ_OK;
}

dj_reader *dj_decoder_reader(dj_decoder *decoder) {
    return &decoder->reader;
}

void dj_decoder_close(dj_decoder *decoder) {
    if (decoder) {
        dj_unpacker_close(decoder->unpacker);
        dj_codepage_free(&decoder->codepage);
        dj_buf_free(&decoder->packed_head);
        dj_buf_free(&decoder->converted);
        dj_buf_free(&decoder->raw);
        free(decoder);
    }
}

dj_status dj_decode_text(dj_str bytes, dj_arena *arena, dj_str *text, dj_error *error) {
    dj_memory_reader input = dj_memory_reader_of(bytes);
    dj_decoder *decoder = NULL;
    dj_buf decoded = {0};
    *text = DJ_STR("");
    DJ_TRY(dj_decoder_open(&input.reader, &decoder, error));
    dj_status status = dj_read_into(&decoder->reader, &decoded, SIZE_MAX, error);
    dj_decoder_close(decoder);
    *text = dj_arena_take(arena, &decoded);
    return status == DJ_OK ? dj_arena_check(arena, error) : status;
}
