#include "text/prose.h"

#include "base/wordlist.h"
#include "text/line_list.h"
#include "text/phrase_list.h"

enum { LINE_SAMPLE = 100, TEXT_SAMPLE = 8 << 10, FEWEST_PERSONAL_WORDS = 4, LONGEST_TITLE = 300 };

extern const dj_phrase_list dj_list_personal_words, dj_list_report_signs;

bool dj_is_prose(dj_str line) {
    line = dj_str_slice(line, 0, LINE_SAMPLE);
    size_t words = 0;
    size_t others = 0;
    bool plain = true;
    for (size_t i = 0; i <= line.len; i++) {
        char c = (char)(i < line.len ? line.ptr[i] : ' ');
        if (dj_is_lower(c)) {
            continue;
        }
        if (c == '`') {
            return true; /* Markdown's inline code */
        }
        if (c == ' ') {
            words += plain && i > 0 && line.ptr[i - 1] != ' ';
            others += !plain;
            plain = true;
        } else if (!dj_is_alpha(c) && (unsigned char)c < 0x80) {
            plain = plain && (c == '\'' || i + 1 == line.len || line.ptr[i + 1] == ' ');
        }
    }
    return 2 * words >= others || words + others <= 2;
}

bool dj_is_sentence_shaped(dj_str line) {
    if (line.len < 2 || dj_is_space(line.ptr[0])) {
        return false;
    }
    bool capitalised = dj_is_upper(line.ptr[0]) && (dj_is_lower(line.ptr[1]) || line.ptr[1] == ' ');
    char before_last = line.ptr[line.len - 2];
    bool ends_word = dj_is_alnum(before_last) || dj_is_one_of(before_last, "`)");
    return capitalised || (ends_word && dj_is_one_of(line.ptr[line.len - 1], ".:?!"));
}

static size_t count_later_lowercase_words(dj_str line) {
    size_t words = 0;
    for (size_t i = 0; i + 1 < line.len; i++) {
        words += line.ptr[i] == ' ' && dj_is_lower(line.ptr[i + 1]);
    }
    return words;
}

bool dj_is_paragraph(dj_str line) {
    return count_later_lowercase_words(line) >= 7 && !dj_str_has(line, ": ");
}

bool dj_is_statement(dj_str line) {
    dj_str opening = dj_str_slice(line, 0, dj_str_find_char(line, ' '));
    return count_later_lowercase_words(line) >= 3 && !dj_str_ends(opening, "ing") && !dj_str_has(line, "...") &&
           !dj_str_has(line, " -");
}

bool dj_is_personal(dj_str line) {
    dj_str rest = dj_str_slice(line, 0, DJ_LINE_MAX);
    size_t count = 0;
    bool personal = false;
    for (dj_str word; dj_str_next(&rest, ' ', &word);) {
        if (!word.len) {
            continue;
        }
        /* After a label such as "error:", the words are a tool's, however friendly. */
        if (word.ptr[word.len - 1] == ':' && !personal && rest.len) {
            return false;
        }
        count++;
        word.len -= dj_is_one_of(word.ptr[word.len - 1], ",!");
        personal = personal || dj_list_match(&dj_list_personal_words, word);
    }
    return personal && count >= FEWEST_PERSONAL_WORDS;
}

/* Takes YAML front matter off the text, and gives the title in it. */
static dj_str take_front_matter(dj_str *text) {
    dj_str rest = dj_str_slice(*text, 0, TEXT_SAMPLE);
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

dj_str dj_written_title(dj_str text) {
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
    if (!stands_apart || first.len > LONGEST_TITLE || dj_str_find_char(first, '\x1b') != DJ_ABSENT) {
        return DJ_STR("");
    }
    return dj_str_trim(dj_str_from(first, marked));
}

bool dj_is_written_report(dj_str text) {
    bool has_title = dj_str_find_char(dj_written_title(text), ' ') != DJ_ABSENT;
    return has_title &&
           (dj_str_starts(text, "# ") || dj_list_match(&dj_list_report_signs, dj_str_slice(text, 0, TEXT_SAMPLE)));
}
