#include "fixes/tokenizer.h"

#include "base/wordlist.h"
#include "fixes/issue_mentions.h"
#include "text/phrase_list.h"

enum { LONGEST_CODE_SPAN = 600, LONGEST_PUNCTUATION = 8, SHORTEST_HASH = 7 };

extern const dj_phrase_list dj_list_words_before_issue_number, dj_list_words_before_other_number, dj_list_abbreviations,
    dj_list_words_that_look_like_code, dj_list_negations_without_apostrophe, dj_list_words_before_contracted_s;

#define THUMBS_UP "\xF0\x9F\x91\x8D"
#define PARTY_POPPER "\xF0\x9F\x8E\x89"
#define FOLDED_HANDS "\xF0\x9F\x99\x8F"
#define CURLY_APOSTROPHE "\xE2\x80\x99"

static void add(dj_tokens *tokens, dj_token token) {
    if (token.traits & DJ_WORD_FILLER) {
        return;
    }
    bool repeats_pause =
        token.kind == DJ_KIND_PAUSE && (!tokens->count || tokens->items[tokens->count - 1].kind == token.kind);
    if (!repeats_pause && tokens->count <= DJ_MOST_TOKENS) {
        tokens->items[tokens->count++] = token;
    }
}

static bool follows(const dj_tokens *tokens, const dj_phrase_list *words) {
    return tokens->count && dj_list_match(words, tokens->items[tokens->count - 1].text);
}

static void add_word(const dj_lexicon *lexicon, dj_tokens *tokens, const char *word) {
    add(tokens, dj_lexicon_token(lexicon, dj_str_of(word)));
}

/* `stem` is what comes before the "t" of "doesn't" or "doesnt". */
static void add_negation(const dj_lexicon *lexicon, dj_tokens *tokens, dj_str stem) {
    if (dj_is_listed(stem, "can canno won")) {
        add_word(lexicon, tokens, dj_to_lower(stem.ptr[0]) == 'c' ? "can" : "will");
    } else {
        add(tokens, dj_lexicon_token(lexicon, dj_str_slice(stem, 0, stem.len - 1)));
    }
    add_word(lexicon, tokens, "not");
}

static void add_contraction(const dj_lexicon *lexicon, dj_tokens *tokens, dj_str stem, dj_str ending) {
    static const char *const endings[][2] = {
        {"ll", "will"}, {"ve", "have"}, {"re", "are"}, {"m", "am"}, {"d", "would"}};
    if (dj_is_listed(ending, "t")) {
        add_negation(lexicon, tokens, stem);
        return;
    }
    add(tokens, dj_lexicon_token(lexicon, stem));
    for (size_t i = 0; i < DJ_COUNT(endings); i++) {
        if (dj_is_listed(ending, endings[i][0])) {
            add_word(lexicon, tokens, endings[i][1]);
        }
    }
    if (dj_is_listed(ending, "s") && dj_list_match(&dj_list_words_before_contracted_s, stem)) {
        add_word(lexicon, tokens, dj_is_listed(stem, "let") ? "us" : "is");
    }
}

/* The kind of a word that is not in the lexicon. */
static uint16_t kind_by_shape(dj_str word) {
    size_t digits = 0;

    bool technical = word.ptr[0] == '-';
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (!dj_is_alpha(c)) {
            digits += dj_is_digit(c);
            technical = technical || (!dj_is_digit(c) && dj_is_one_of(c, "_/\\=.:+$<("));
        }
    }
    if (!digits && !technical && word.ptr[0] != '@') {
        return DJ_UNKNOWN_WORD;
    }
    size_t first_digit = dj_to_lower(word.ptr[0]) == 'v';
    if (digits == word.len && digits < SHORTEST_HASH) {
        return DJ_KIND_NUMBER;
    }
    if (first_digit < word.len && dj_is_digit(word.ptr[first_digit]) && (first_digit || technical)) {
        return DJ_KIND_VERSION;
    }
    if (word.ptr[0] == '@') {
        return DJ_KIND_NAME;
    }
    if (technical && dj_str_has(word, "://")) {
        return DJ_KIND_LINK;
    }
    return digits || (technical && !dj_list_match(&dj_list_words_that_look_like_code, word)) ? DJ_KIND_CODE
                                                                                             : DJ_UNKNOWN_WORD;
}

static uint16_t kind_by_ending(dj_str word) {
    if (dj_str_ends(word, "ed") || dj_str_ends(word, "ing")) {
        return dj_str_ends(word, "ed") ? DJ_KIND_OTHER_ED : DJ_KIND_OTHER_ING;
    }
    return dj_str_ends(word, "s") ? DJ_KIND_OTHER_S : dj_str_ends(word, "ly") ? DJ_UNKNOWN_WORD : DJ_KIND_OTHER;
}

static void add_unknown(const dj_lexicon *lexicon, dj_tokens *tokens, dj_str word) {
    uint16_t kind = kind_by_shape(word);
    if (kind == DJ_UNKNOWN_WORD) {
        size_t straight = dj_str_find_char(word, '\'');
        size_t mark = straight != DJ_ABSENT ? straight : dj_str_find_char(word, CURLY_APOSTROPHE[0]);
        if (mark != DJ_ABSENT && mark > 0) {
            add_contraction(lexicon, tokens, dj_str_slice(word, 0, mark),
                            dj_str_from(word, mark + (mark == straight ? 1 : strlen(CURLY_APOSTROPHE))));
            return;
        }
        if (word.ptr[word.len - 1] == 't' && dj_list_match(&dj_list_negations_without_apostrophe, word)) {
            add_negation(lexicon, tokens, dj_str_slice(word, 0, word.len - 1));
            return;
        }
        kind = kind_by_ending(word);
    } else {

        bool is_reference = kind == DJ_KIND_NUMBER ? follows(tokens, &dj_list_words_before_issue_number)
                                                   : dj_issue_mention_read(word, NULL);
        if (is_reference) {
            kind = word.ptr[0] == '#' && follows(tokens, &dj_list_words_before_other_number) ? DJ_KIND_NUMBER
                                                                                             : DJ_KIND_ISSUE;
        }
    }
    add(tokens, dj_lexicon_token_of_kind(lexicon, word, kind));
}

static bool starts_word(dj_str text) {
    char c = text.ptr[0];
    if (dj_is_alnum(c)) {
        return true;
    }
    char next = (char)(text.len > 1 ? text.ptr[1] : ' ');
    return (dj_is_one_of(c, "-/.~$#@%") && (dj_is_word(next) || (dj_is_one_of(next, "-/") && text.len > 2 &&
                                                                 text.ptr[2] != '-' && text.ptr[2] != ' ')));
}

/* A word runs to the next space, without the punctuation that ends it. */
static size_t word_length(dj_str text) {
    size_t length = 1;
    while (length < text.len && dj_is_lower(text.ptr[length])) {
        length++;
    }
    for (size_t i = length; i < text.len && text.ptr[i] != ' ' && i < length + LONGEST_PUNCTUATION; i++) {
        char c = text.ptr[i];
        if (dj_is_alnum(c) || c == '+' || c == '/') {
            length = i + 1;
        } else if (dj_is_space(c) || dj_is_one_of(c, "`]\"") || dj_str_starts(dj_str_from(text, i), "\xE2\x80\x94") ||
                   (c == ',' && i + 1 < text.len && dj_is_alpha(text.ptr[i + 1]) && dj_is_alpha(text.ptr[0]))) {
            break;
        }
    }
    return length;
}

static size_t read_code_span(const dj_lexicon *lexicon, dj_tokens *tokens, dj_str text) {
    size_t ticks = 1;
    while (ticks < text.len && text.ptr[ticks] == '`') {
        ticks++;
    }
    dj_str inside = dj_str_slice(text, ticks, LONGEST_CODE_SPAN);
    size_t length = dj_str_find(inside, dj_str_slice(text, 0, ticks));
    if (length == DJ_ABSENT) {
        return ticks;
    }
    add(tokens, dj_lexicon_token_of_kind(lexicon, dj_str_slice(inside, 0, length), DJ_KIND_CODE));
    return length + 2 * ticks;
}

/* Struck-out text was withdrawn, and a template's comments are not the author's words. */
static size_t hidden_length(dj_str text) {
    dj_str closing = dj_str_starts(text, "~~")     ? DJ_STR("~~")
                     : dj_str_starts(text, "<!--") ? DJ_STR("-->")
                                                   : DJ_STR("");
    size_t length = closing.len ? dj_str_find(dj_str_slice(text, 2, LONGEST_CODE_SPAN), closing) : DJ_ABSENT;
    return length == DJ_ABSENT ? 0 : 2 + length + closing.len;
}

static bool ends_sentence(dj_str text, const dj_tokens *tokens) {
    if (!dj_is_one_of(text.ptr[0], ".!?") || (text.len > 1 && !dj_is_space(text.ptr[1]))) {
        return false;
    }
    return !follows(tokens, &dj_list_abbreviations);
}

/* Reads punctuation, an emoji or a code span, and gives its length. */
static size_t read_mark(const dj_lexicon *lexicon, dj_tokens *tokens, dj_str text) {
    char c = text.ptr[0];
    if (c == '`') {
        return read_code_span(lexicon, tokens, text);
    }
    if (dj_is_one_of(c, ",;:()-") || dj_str_starts(text, "\xE2\x80\x94") || dj_str_starts(text, "\xE2\x80\x93")) {
        add(tokens, dj_lexicon_token_of_kind(lexicon, dj_str_slice(text, 0, 1), DJ_KIND_PAUSE));
    }
    if (dj_str_starts(text, THUMBS_UP) || dj_str_starts(text, PARTY_POPPER) || dj_str_starts(text, FOLDED_HANDS)) {
        add(tokens, dj_lexicon_token_of_kind(lexicon, dj_str_slice(text, 0, 1), DJ_KIND_PAUSE));
        add_word(lexicon, tokens, "thanks");
        add(tokens, dj_lexicon_token_of_kind(lexicon, dj_str_slice(text, 0, 1), DJ_KIND_PAUSE));
    }
    size_t hidden = hidden_length(text);
    return hidden ? hidden : 1;
}

bool dj_next_tokens(const dj_lexicon *lexicon, dj_str *rest, dj_tokens *tokens) {
    dj_str text = dj_str_trim_start(*rest);
    size_t at = 0;
    tokens->count = 0;
    tokens->is_question = false;
    tokens->ends_sentence = true;
    while (at < text.len) {
        dj_str here = {text.ptr + at, text.len - at};
        if (here.ptr[0] == ' ') {
            at++;
        } else if (starts_word(here)) {
            dj_token token = dj_lexicon_token(lexicon, (dj_str){here.ptr, word_length(here)});
            if (tokens->count >= DJ_MOST_TOKENS || (token.traits & DJ_WORD_CONTRASTS && tokens->count > 1)) {
                tokens->ends_sentence = false;
                break;
            }
            if (token.word == DJ_UNKNOWN_WORD) {
                add_unknown(lexicon, tokens, token.text);
            } else {
                add(tokens, token);
            }
            at += token.text.len;
        } else if (ends_sentence(here, tokens)) {
            tokens->is_question = here.ptr[0] == '?';
            at++;
            if (tokens->count > 1 || (tokens->count && tokens->items[0].kind != DJ_KIND_NUMBER)) {
                break;
            }
            tokens->count = 0; /* the number of a list item */
        } else {
            at += read_mark(lexicon, tokens, here);
            tokens->count *= !(tokens->count == 2 && tokens->items[0].kind == DJ_KIND_NUMBER && here.ptr[0] == ')');
            if (here.ptr[0] == ';' && tokens->count > 1) {
                tokens->ends_sentence = false;
                break;
            }
        }
    }
    tokens->text = dj_str_trim_end(dj_str_slice(text, 0, at));
    *rest = dj_str_from(text, at);
    return text.len > 0;
}
