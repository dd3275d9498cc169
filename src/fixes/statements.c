#include "fixes/statements.h"

#include "base/wordlist.h"
#include "fixes/tokenizer.h"
#include "text/phrase_list.h"

/* Past these, a part is a pasted document, and its terms are noise. */
enum { MOST_STATEMENTS = 200, TERM_SAMPLE = 240, SHORTEST_WORD_TERM = 3 };

enum { SUCCESS = DJ_SAYS_SOLVED | DJ_SAYS_WORKS };

extern const dj_phrase_list dj_list_check_disabling_flags, dj_list_ends_of_negated_success, dj_list_condition_words,
    dj_list_question_subjects, dj_list_question_verbs;

typedef struct {
    const dj_tokens *tokens;
    dj_statement *statement;
} reading;

/* The traits of the words that govern a token: those before it in its clause. */
static unsigned traits_before(const dj_tokens *tokens, size_t at) {
    unsigned traits = 0;
    while (at-- > 0 && tokens->items[at].kind != DJ_KIND_PAUSE && !(tokens->items[at].traits & DJ_WORD_JOINS)) {
        traits |= tokens->items[at].traits;
    }
    return traits;
}

/* Phrases such as "no longer happens" and "cannot reproduce it any more" hold a negation and mean success. */
static bool is_negative_by_itself(const dj_token *last) {
    return dj_list_match(&dj_list_ends_of_negated_success, last->text);
}

/* Adjusts a phrase's meaning for the negations, hedges and question mark around it. */
static unsigned in_context(const dj_tokens *tokens, unsigned says, size_t start, size_t end) {
    unsigned before = traits_before(tokens, start);
    if (says & (SUCCESS | DJ_SAYS_RELEASED)) {
        unsigned traits = before;
        for (size_t i = start; i < end; i++) {
            traits |= tokens->items[i].traits;
        }

        bool after_own_step = start > 1 && dj_is_listed(tokens->items[0].text, "once when") &&
                              dj_is_listed(tokens->items[1].text, "i we");
        bool unsure = (traits & DJ_WORD_HEDGES && !after_own_step) || tokens->is_question;
        if (traits & DJ_WORD_NEGATES && !is_negative_by_itself(&tokens->items[end - 1])) {
            return unsure ? 0 : DJ_SAYS_NO_HELP;
        }
        if (says == DJ_SAYS_RELEASED) {
            bool is_condition =
                dj_list_match(&dj_list_condition_words, tokens->items[0].text) && before & DJ_WORD_HEDGES;
            return tokens->is_question || is_condition ? 0 : says | (unsure ? DJ_SAYS_GUESS : 0);
        }
        return unsure ? DJ_SAYS_MAY_HELP : says;
    }
    if (says == DJ_SAYS_QUESTION) {
        return tokens->is_question ? DJ_SAYS_REQUEST : 0;
    }
    if (says & (DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR)) {
        return before & DJ_WORD_HEDGES || tokens->is_question ? 0 : says;
    }
    if (says & (DJ_SAYS_DUPLICATE | DJ_SAYS_SEE | DJ_SAYS_NAMES_FIX | DJ_SAYS_FOUND_CAUSE | DJ_SAYS_NEW_ERROR) &&
        before & DJ_WORD_NEGATES) {
        return 0;
    }
    return says == DJ_SAYS_DUPLICATE && (before & DJ_WORD_HEDGES || tokens->is_question) ? DJ_SAYS_SEE : says;
}

static void note_phrase(void *context, unsigned says, size_t start, size_t end) {
    const reading *now = context;
    says = in_context(now->tokens, says, start, end);
    if (says & (DJ_SAYS_DUPLICATE | DJ_SAYS_SEE) && !(now->statement->says & DJ_SAYS_DUPLICATE)) {
        now->statement->issue = now->tokens->items[end - 1].text;
    }
    now->statement->says |= says;
}

/* The words and version numbers in a piece of code. */
static void add_code_terms(const dj_lexicon *lexicon, dj_arena *arena, dj_terms *terms, dj_str code) {
    code = dj_str_slice(code, 0, TERM_SAMPLE);
    for (size_t start = 0, end = 0; start < code.len; start = ++end) {
        while (end < code.len &&
               (dj_is_word(code.ptr[end]) || (code.ptr[end] == '.' && dj_is_digit(code.ptr[start])))) {
            end++;
        }
        dj_token piece = dj_lexicon_token(lexicon, dj_str_slice(code, start, end));
        if (piece.kind != DJ_UNKNOWN_WORD) {
            DJ_PUSH(arena, terms, (dj_term){lexicon->words.items[piece.word].verb_group, DJ_TERM_VERB});
        } else if (piece.text.len > 1 && !(piece.traits & DJ_WORD_COMMON)) {
            DJ_PUSH(arena, terms,
                    (dj_term){dj_lexicon_key(piece.text),
                              piece.traits & DJ_WORD_COMMAND ? DJ_TERM_WORD : DJ_TERM_TECHNICAL});
        }
    }
}

/* Flags that switch a check off: --no-verify, -Wno-error, ALLOW_UNSUPPORTED, verify=false. */
static bool switches_a_check_off(dj_str code) {
    code = dj_str_slice(code, 0, TERM_SAMPLE);
    return dj_list_match(&dj_list_check_disabling_flags, code) && !dj_str_has(code, "reinstall");
}

static void add_terms(const dj_lexicon *lexicon, dj_arena *arena, dj_parsed_text *parsed, const dj_tokens *tokens,
                      dj_statement *statement) {
    for (size_t i = 0; i < tokens->count; i++) {
        const dj_token *token = &tokens->items[i];
        if (token->kind >= DJ_KIND_CODE && token->kind <= DJ_KIND_LINK) {
            statement->says |= token->kind == DJ_KIND_NUMBER ? 0 : DJ_SAYS_SPECIFICS;
            add_code_terms(lexicon, arena, &parsed->terms,
                           token->kind >= DJ_KIND_ISSUE ? dj_str_basename(token->text) : token->text);
            bool proposes = statement->says & (DJ_SAYS_IMPERATIVE | DJ_SAYS_ADVICE | DJ_SAYS_NAMES_FIX |
                                               DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
            statement->says |= proposes && token->kind == DJ_KIND_CODE && switches_a_check_off(token->text)
                                   ? DJ_SAYS_DISABLES_CHECK
                                   : 0;
        } else if (token->kind == DJ_KIND_NAME) {
            dj_str name = dj_str_from(token->text, 1);
            DJ_PUSH(arena, &parsed->terms,
                    (dj_term){dj_lexicon_key(dj_str_slice(name, 0, dj_str_find_char(name, '\''))), DJ_TERM_PERSON});
        } else if (token->traits & ~(DJ_WORD_COMMAND)) {
            parsed->has_negation = parsed->has_negation || token->traits & DJ_WORD_NEGATES;
        } else if (token->kind >= DJ_KIND_DO && token->kind <= DJ_KIND_DID) {
            DJ_PUSH(arena, &parsed->terms, (dj_term){lexicon->words.items[token->word].verb_group, DJ_TERM_VERB});
        } else if (token->text.len >= SHORTEST_WORD_TERM && dj_str_has(token->text, "-")) {
            add_code_terms(lexicon, arena, &parsed->terms, token->text);
        } else if (token->text.len >= SHORTEST_WORD_TERM) {
            DJ_PUSH(arena, &parsed->terms, (dj_term){dj_lexicon_key(token->text), DJ_TERM_WORD});
        }
    }
}

static void add_statement(dj_arena *arena, dj_parsed_text *parsed, dj_statement statement) {
    statement.end_term = parsed->terms.count;
    parsed->says |= statement.says;
    DJ_PUSH(arena, &parsed->statements, statement);
}

static bool is_code(const dj_block *block) {
    return block->type == DJ_BLOCK_COMMAND || block->type == DJ_BLOCK_CODE;
}

/* Appends the next code block to a sentence such as "Run this:", as its object. */
static void take_object(const dj_lexicon *lexicon, dj_tokens *tokens, const dj_block *next) {
    if (is_code(next) && tokens->count && !dj_is_one_of(tokens->text.ptr[tokens->text.len - 1], ".!?")) {
        tokens->count -= tokens->items[tokens->count - 1].kind == DJ_KIND_PAUSE;
        tokens->items[tokens->count++] = dj_lexicon_token_of_kind(lexicon, next->text, DJ_KIND_CODE);
    }
}

/* Recognises "did you try" and the like, since people leave the question mark out. */
static bool starts_as_question(const dj_tokens *tokens) {
    return tokens->count > 2 && dj_list_match(&dj_list_question_subjects, tokens->items[1].text) &&
           dj_list_match(&dj_list_question_verbs, tokens->items[0].text);
}

/* A clause that starts with a command or a setting is advice to use it: "`make clean` sorts it out". */
static bool opens_with_command(const dj_lexicon *lexicon, const dj_tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        const dj_token *token = &tokens->items[i];
        bool opens = i == 0 || token[-1].kind == DJ_KIND_PAUSE || token[-1].traits & DJ_WORD_LEADS_IN;
        bool is_setting = tokens->count == 1 && (dj_str_has(token->text, "=") || dj_str_starts(token->text, "-"));
        if (opens && token->kind == DJ_KIND_CODE && (is_setting || dj_is_command(lexicon, token->text))) {
            return !dj_str_has(token->text, "--version");
        }
    }
    return false;
}

static void read_prose(const dj_lexicon *lexicon, dj_arena *arena, dj_parsed_text *parsed, dj_block block,
                       const dj_block *next) {
    dj_tokens tokens;
    bool continues = false;
    while (parsed->statements.count < MOST_STATEMENTS && dj_next_tokens(lexicon, &block.text, &tokens)) {
        dj_statement statement = {
            .type = block.type, .text = tokens.text, .continues = continues, .first_term = parsed->terms.count};
        tokens.is_question = tokens.is_question || starts_as_question(&tokens);
        if (dj_str_trim_start(block.text).len == 0) {
            take_object(lexicon, &tokens, next);
        }
        dj_lexicon_match(lexicon, tokens.items, tokens.count, note_phrase, &(reading){&tokens, &statement});
        statement.says |= opens_with_command(lexicon, &tokens) ? DJ_SAYS_IMPERATIVE : 0;
        if (statement.says & (DJ_SAYS_NO_HELP | DJ_SAYS_MAY_HELP)) {
            statement.says &= statement.says & DJ_SAYS_NO_HELP ? ~(unsigned)SUCCESS : ~(unsigned)DJ_SAYS_WORKS;
        }
        statement.says &= statement.says & DJ_SAYS_ELSEWHERE ? ~(unsigned)DJ_SAYS_NEW_ERROR : ~0U;
        statement.says |= tokens.is_question ? DJ_SAYS_QUESTION : 0;
        add_terms(lexicon, arena, parsed, &tokens, &statement);
        add_statement(arena, parsed, statement);
        continues = !tokens.ends_sentence;
    }
}

dj_parsed_text dj_parse_statements(const dj_lexicon *lexicon, dj_arena *arena, dj_str text) {
    dj_parsed_text parsed = {0};
    dj_block block;
    for (bool more = dj_next_block(lexicon, &text, &block); more && parsed.statements.count < MOST_STATEMENTS;) {
        dj_block next = {0};
        more = dj_next_block(lexicon, &text, &next);
        dj_statement whole = {.type = block.type, .text = block.text, .first_term = parsed.terms.count};
        if (dj_statement_is_prose(&whole)) {
            read_prose(lexicon, arena, &parsed, block, &next);
        } else {
            if (block.type == DJ_BLOCK_COMMAND) {
                whole.says = DJ_SAYS_SPECIFICS | (switches_a_check_off(block.text) ? DJ_SAYS_DISABLES_CHECK : 0);
                add_code_terms(lexicon, arena, &parsed.terms, block.text);
            }
            add_statement(arena, &parsed, whole);
        }
        block = next;
    }
    return parsed;
}
