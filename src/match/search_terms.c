#include "match/search_terms.h"

#include "base/error.h"
#include "base/utf8.h"

typedef enum { SEPARATOR, LETTER, IDEOGRAPH } character_class;

static character_class classify(uint32_t c) {
    static const struct {
        uint32_t last;
        character_class class;
    } ranges[] = {
        {0xBF, SEPARATOR},   {0xD6, LETTER},      {0xD7, SEPARATOR},    {0xF6, LETTER},
        {0xF7, SEPARATOR},   {0x1FFF, LETTER},    {0x303F, SEPARATOR},  {0x9FFF, IDEOGRAPH},
        {0xABFF, LETTER},    {0xD7FF, IDEOGRAPH}, {0xF8FF, SEPARATOR},  {0xFDFF, LETTER},
        {0xFF65, SEPARATOR}, {0xFFDF, IDEOGRAPH}, {0x1FFFF, SEPARATOR}, {0x3FFFF, IDEOGRAPH},
    };
    for (size_t i = 0; i < DJ_COUNT(ranges); i++) {
        if (c <= ranges[i].last) {
            return ranges[i].class;
        }
    }
    return SEPARATOR;
}

/* Lower case for Latin, Greek and Cyrillic. Western European letters lose their accents too. */
static uint32_t fold(uint32_t c) {
    static const char unaccented[] = "aaaaaa.ceeeeiiii.nooooo.ouuuuy..";
    if (c >= 0xC0 && c <= 0xFE && c != 0xDF) {
        return unaccented[c & 0x1F] == '.' ? c | 0x20 : (uint32_t)unaccented[c & 0x1F];
    }
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177)) {
        return c | 1;
    }
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) {
        return c + (c & 1);
    }
    if ((c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F)) {
        return c + 0x20;
    }
    return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

static void append(dj_word *word, dj_str bytes) {
    if (word->len + bytes.len <= DJ_WORD_LIMIT) {
        memcpy(word->text + word->len, bytes.ptr, bytes.len);
        word->len += bytes.len;
    }
}

static void append_folded(dj_word *word, uint32_t c, dj_str bytes) {
    uint32_t lower = fold(c);
    if (lower == c) {
        append(word, bytes);
    } else if (lower < 0x80) {
        append(word, (dj_str){(char[]){(char)lower}, 1});
    } else {
        append(word, (dj_str){(char[]){(char)(0xC0 | lower >> 6), (char)(0x80 | (lower & 0x3F))}, 2});
    }
}

/* Takes a character that is no ASCII letter or digit into the word. Gives its length, or 0 if the word ends here. */
static size_t take_other(dj_word *word, dj_str rest, char previous) {
    if (rest.ptr[0] == '_') {
        return 1;
    }
    if (dj_is_alpha(previous) && dj_str_starts(rest, "++")) {
        append(word, DJ_STR("xx")); /* so that c++17 is not the c:17 of a source position */
        word->plain = false;
        return 2;
    }
    if (word->len == 1 && dj_is_alpha(previous) && rest.ptr[0] == '#' && (rest.len == 1 || !dj_is_word(rest.ptr[1]))) {
        append(word, DJ_STR("sharp"));
        return 1;
    }
    uint32_t c = 0;
    size_t length = (unsigned char)rest.ptr[0] < 0x80 ? 0 : dj_utf8_decode(rest, &c);
    if (length == 0 || classify(c) != LETTER) {
        return 0;
    }
    append_folded(word, c, (dj_str){rest.ptr, length});
    return length;
}

/* Enough to make fails, failed, failing and fail one word. */
static void drop_ending(dj_word *word) {
    char *text = word->text;
    size_t n = word->len;
    if (n < 4 || !dj_is_lower(text[n - 1]) || !dj_is_lower(text[n - 2])) {
        return;
    }
    if (n > 4 && text[n - 3] == 'i' && text[n - 2] == 'e' && (text[n - 1] == 's' || text[n - 1] == 'd')) {
        n -= 2;
        text[n - 1] = 'y';
    } else if (text[n - 1] == 's' && text[n - 2] != 's' && text[n - 2] != 'u' && text[n - 2] != 'i') {
        n--;
    }
    size_t whole = n;
    if (n > 5 && memcmp(text + n - 3, "ing", 3) == 0) {
        n -= 3;
    } else if (n > 4 && text[n - 2] == 'e' && text[n - 1] == 'd' && text[n - 3] != 'e') {
        n -= 2;
    } else if (n > 3 && text[n - 1] == 'e') {
        word->len = n - 1;
        return;
    }
    bool doubled = n < whole && n > 3 && text[n - 1] == text[n - 2] && strchr("bgmnprt", text[n - 1]);
    word->len = n - doubled;
}

/* Reads the word that starts the text, and gives its length there. */
static size_t read_word(dj_str text, dj_word *word) {
    size_t at = 0;
    char previous = 0;
    word->len = 0;
    word->plain = true;
    while (at < text.len) {
        char c = text.ptr[at];
        if (dj_is_alnum(c)) {
            if (word->len < DJ_WORD_LIMIT) {
                word->text[word->len++] = (char)(c | 0x20);
            }
            if (previous == '_' || (!dj_is_lower(c) && (dj_is_digit(c) || dj_is_lower(previous))) ||
                (at > 1 && dj_is_lower(c) && dj_is_upper(previous))) {
                word->plain = false;
            }
            /* Most of any text is runs of small letters, which need no other care. */
            size_t len = word->len;
            for (at++; dj_is_lower(c) && at < text.len && dj_is_lower(text.ptr[at]) && len < DJ_WORD_LIMIT; at++) {
                c = word->text[len++] = text.ptr[at];
            }
            word->len = len;
        } else {
            size_t length = c == ' ' ? 0 : take_other(word, dj_str_from(text, at), previous);
            if (length == 0) {
                break;
            }
            at += length;
        }
        previous = c;
    }
    drop_ending(word);
    return at;
}

/* Skips the marks for gaps that dejafail puts in an excerpt, since they are not the report's words. */
static size_t bracket_length(dj_str text) {
    size_t end = dj_str_starts(text, "[dejafail: ") ? dj_str_find_char(dj_str_slice(text, 0, 40), ']') : DJ_ABSENT;
    return end == DJ_ABSENT ? 1 : end + 1;
}

bool dj_word_next(dj_str *rest, dj_word *word) {
    for (size_t at = 0; at < rest->len;) {
        char c = rest->ptr[at];
        if (!dj_is_word(c) && (unsigned char)c < 0x80) {
            at += c == '[' ? bracket_length(dj_str_from(*rest, at)) : 1;
            continue;
        }
        dj_str text = dj_str_from(*rest, at);
        size_t length = read_word(text, word);
        if (length == 0) {
            /* These scripts have no spaces, so each character is a word and a phrase finds the rest. */
            uint32_t code_point = 0;
            length = dj_utf8_decode(text, &code_point);
            if (length > 0 && classify(code_point) == IDEOGRAPH) {
                append(word, (dj_str){text.ptr, length});
            }
        }
        at += length ? length : 1;
        if (word->len > 0) {
            word->source = (dj_str){text.ptr, length};
            *rest = dj_str_from(*rest, at);
            return true;
        }
    }
    *rest = DJ_STR("");
    return false;
}

uint64_t dj_word_key(const dj_word *word) {
    /* Never 0, and 42 bits so that it fits six bytes in SQLite. A collision only makes a word look more common. */
    return (dj_str_hash(dj_word_text(word), 0) >> 22) | 1;
}

static bool is_number_or_hash(dj_str text) {
    bool has_digit = false;
    for (size_t i = dj_str_starts(text, "0x") ? 2 : 0; i < text.len; i++) {
        if (!dj_is_hex(text.ptr[i])) {
            return false;
        }
        has_digit |= dj_is_digit(text.ptr[i]);
    }
    return has_digit;
}

static bool starts_part(dj_str text, size_t at) {
    char c = text.ptr[at];
    char before = text.ptr[at - 1];
    if (dj_is_digit(c) != dj_is_digit(before)) {
        return true;
    }
    /* The second case is the R of XMLReader. */
    return dj_is_upper(c) && (!dj_is_upper(before) || (at + 1 < text.len && dj_is_lower(text.ptr[at + 1])));
}

bool dj_word_split(const dj_word *word, dj_parts *parts) {
    dj_str text = word->source;
    parts->count = 0;
    if (word->plain || is_number_or_hash(text)) {
        return false;
    }
    size_t start = 0;
    for (size_t at = 0; at <= text.len && parts->count < DJ_PART_LIMIT; at++) {
        bool gap = at == text.len || text.ptr[at] == '_';
        if (at > start && (gap || starts_part(text, at))) {
            parts->items[parts->count++] = dj_str_slice(text, start, at);
            start = at;
        }
        start += gap;
    }
    return parts->count > 1;
}

void dj_parts_word(const dj_parts *parts, size_t first, size_t count, dj_word *word) {
    const dj_str *last = &parts->items[first + count - 1];
    const char *start = parts->items[first].ptr;
    word->source = (dj_str){start, (size_t)(last->ptr - start) + last->len};
    read_word(word->source, word);
}
