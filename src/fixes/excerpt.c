#include "fixes/excerpt.h"

#include "base/wordlist.h"
#include "text/phrase_list.h"

/* About a third of a terminal's screen, and more for code, which is useless in part. */
enum { PROSE_BUDGET = 700, CODE_BUDGET = 2400, LONGEST_REASON = 240, LONGEST_ITEM = 40 };

extern const dj_phrase_list dj_list_words_that_need_an_object;

/* Whether the statement is about the conversation, such as thanks or a question, and not about the fix. */
static bool is_aside(const dj_statement *statement) {
    const unsigned asides = DJ_SAYS_THANKS | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR | DJ_SAYS_REQUEST | DJ_SAYS_PLAN |
                            DJ_SAYS_ME_TOO | DJ_SAYS_QUESTION | DJ_SAYS_NEW_ERROR;
    return statement->says & asides || statement->first_term == statement->end_term;
}

static bool starts_line(const dj_statement *statement) {
    const dj_statement *before = statement - 1;
    const char *gap = before->text.ptr + before->text.len;
    return memchr(gap, '\n', (size_t)(statement->text.ptr - gap)) != NULL;
}

/* It ends in a colon, or in a word that needs the next line as its object. */
static bool introduces_next(const dj_statement *statement) {
    dj_str last_word = dj_str_from(statement->text, dj_str_find_last_char(statement->text, ' ') + 1);
    return dj_str_ends(last_word, ":") || dj_list_match(&dj_list_words_that_need_an_object, last_word);
}

static dj_passage widen(const dj_parsed_text *parsed, dj_passage passage) {
    const dj_statement *all = parsed->statements.items;
    while (passage.first > 0 && (all[passage.first].continues || (all[passage.first].type == DJ_BLOCK_ITEM &&
                                                                  all[passage.first - 1].type == DJ_BLOCK_ITEM))) {
        passage.first--;
    }
    if (passage.first > 0) {
        const dj_statement *before = &all[passage.first - 1];
        bool introduces =
            !starts_line(before + 1) || dj_str_ends(before->text, ":") || before->says & DJ_SAYS_FOUND_CAUSE;
        if (dj_statement_is_prose(before) && introduces && !is_aside(before) && !before->continues &&
            before->text.len <= LONGEST_REASON) {
            passage.first--;
        }
    }
    bool in_list = false;
    for (bool took_sentence = false; passage.last + 1 < parsed->statements.count; passage.last++) {
        const dj_statement *next = &all[passage.last + 1];
        bool introduced = introduces_next(next - 1);
        /* Short lines with no full stop, after a colon, are a list without its marks. */
        in_list = (in_list || introduced) && starts_line(next) && next->text.len <= LONGEST_ITEM &&
                  !dj_is_one_of(next->text.ptr[next->text.len - 1], ".!?") && !(next->says & DJ_SAYS_THANKS);
        if (next->type == DJ_BLOCK_PROSE && !next->continues && !introduced && !in_list) {
            if (took_sentence || is_aside(next) || !(next->says & DJ_SAYS_SPECIFICS) || starts_line(next)) {
                break;
            }
            took_sentence = true;
        } else if (next->type == DJ_BLOCK_OUTPUT || (next->type == DJ_BLOCK_QUOTE && !introduced) ||
                   (next->type == DJ_BLOCK_CODE && !introduced && !in_list && !dj_fence_of(next->text).len &&
                    next[-1].type != DJ_BLOCK_CODE)) {
            break;
        }
    }
    return passage;
}

static void add_code(dj_buf *out, dj_str code) {
    size_t room = out->len < CODE_BUDGET ? CODE_BUDGET - out->len : 0;
    if (code.len <= room) {
        dj_buf_add(out, code);
        return;
    }
    dj_str kept = dj_str_slice(code, 0, dj_str_find_last_char(dj_str_slice(code, 0, room), '\n') + 1);
    dj_str fence = dj_fence_of(kept);
    dj_buf_printf(out, "%.*s%.*s%s[...]", DJ_FMT(kept), DJ_FMT(fence), fence.len ? "\n" : "");
}

dj_str dj_excerpt(dj_arena *arena, const dj_parsed_text *parsed, dj_passage passage) {
    dj_buf out = {0};
    size_t prose = 0;
    passage = widen(parsed, passage);
    for (size_t i = passage.first; i <= passage.last; i++) {
        const dj_statement *statement = &parsed->statements.items[i];
        bool is_prose = dj_statement_is_prose(statement);
        if (statement->type == DJ_BLOCK_OUTPUT || (statement->type == DJ_BLOCK_QUOTE && i < passage.last)) {
            continue;
        }
        if ((is_prose && prose > PROSE_BUDGET && !statement->continues) || out.len > CODE_BUDGET) {
            dj_buf_puts(&out, " [...]");
            break;
        }
        if (out.len) {
            dj_buf_putc(&out, starts_line(statement) ? '\n' : ' ');
        }
        if (is_prose) {
            dj_buf_add(&out, dj_str_clip(statement->text, CODE_BUDGET));
            prose += statement->text.len;
        } else {
            add_code(&out, statement->text);
        }
    }
    return dj_arena_take(arena, &out);
}
