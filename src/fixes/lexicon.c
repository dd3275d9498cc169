#include "fixes/lexicon.h"

enum { WIDEST_GAP = 4, LONGEST_VERB = 24, WORD_LIMIT = 2048 };

typedef enum { SLOT_WORD, SLOT_OPTIONAL, SLOT_OTHER_WORD, SLOT_GAP, SLOT_CLAUSE_END } slot_type;

typedef struct {
    slot_type type;
    uint64_t *words; /* a bit for each */
} slot;

struct dj_compiled_phrase {
    unsigned says;
    const slot *second; /* a shortcut, if the first two slots are plain words: most attempts fail here */
    DJ_LIST(slot) slots;
};

uint64_t dj_lexicon_key(dj_str text) {
    uint64_t key = 0xCBF29CE484222325U; /* FNV-1a */
    for (size_t i = 0; i < text.len; i++) {
        key = (key ^ ((unsigned char)text.ptr[i] | 0x20U)) * 0x100000001B3U;
    }
    return key;
}

/* The word's number. Adds the word if it is new; DJ_UNKNOWN_WORD on failure. */
static uint16_t learn(dj_lexicon *lexicon, dj_str text) {
    int64_t *number = lexicon->words.count < WORD_LIMIT ? dj_map_put(&lexicon->numbers, dj_lexicon_key(text)) : NULL;
    if (number && !*number) {
        *number = (int64_t)lexicon->words.count;
        DJ_PUSH(&lexicon->arena, &lexicon->words, (dj_lexeme){0});
    }
    lexicon->arena.failed = lexicon->arena.failed || !number;
    return lexicon->arena.failed ? DJ_UNKNOWN_WORD : (uint16_t)*number;
}

static dj_lexeme *entry(dj_lexicon *lexicon, dj_str text) {
    uint16_t number = learn(lexicon, text);
    return &lexicon->words.items[number];
}

static void learn_form(dj_lexicon *lexicon, dj_str stem, const char *ending, dj_lexeme meaning) {
    char form[2 * LONGEST_VERB];
    stem = dj_str_slice(stem, 0, LONGEST_VERB);
    memcpy(form, stem.ptr, stem.len);
    memcpy(form + stem.len, ending, strlen(ending) + 1);
    dj_lexeme *word = entry(lexicon, dj_str_of(form));
    word->kind = meaning.kind;
    word->verb_group = meaning.verb_group;
}

static bool doubles_last_letter(const cJSON *verbs, dj_str verb) {
    DJ_JSON_EACH(doubling, dj_json_get(verbs, "doubling_last_letter")) {
        if (dj_str_equal(dj_json_str(doubling, NULL), verb)) {
            return true;
        }
    }
    return false;
}

/* `forms` is "pin", or "rebuild/rebuilt". */
static void learn_verb(dj_lexicon *lexicon, const cJSON *verbs, dj_str forms, uint16_t group) {
    dj_str verb;
    dj_str_next(&forms, '/', &verb);
    char last = verb.ptr[verb.len - 1];
    dj_str shorter = dj_str_slice(verb, 0, verb.len - 1);
    dj_str stem =
        doubles_last_letter(verbs, verb) ? dj_arena_printf(&lexicon->arena, "%.*s%c", DJ_FMT(verb), last) : verb;
    dj_lexeme doing = {.kind = DJ_KIND_DOING, .verb_group = group};
    dj_lexeme did = {.kind = DJ_KIND_DID, .verb_group = group};
    learn_form(lexicon, last == 'e' && !dj_str_ends(verb, "ee") ? shorter : stem, "ing", doing);
    if (forms.len) {
        learn_form(lexicon, forms, "", did);
    } else if (last == 'y' && !dj_str_ends(verb, "ay")) {
        learn_form(lexicon, shorter, "ied", did);
    } else {
        learn_form(lexicon, last == 'e' ? shorter : stem, "ed", did);
    }
    learn_form(lexicon, verb, "", (dj_lexeme){.kind = DJ_KIND_DO, .verb_group = group});
}

/* A phrase that is being compiled. */
typedef struct {
    const cJSON *sets;
    bool starts_clause;
    bool can_start; /* no slot so far must be filled, so the words of the next one can start the phrase */
    dj_str unknown_set;
} compilation;

static void add_to_slot(dj_lexicon *lexicon, compilation *phrase, slot *place, dj_str word) {
    if (dj_is_upper(word.ptr[0])) {
        const cJSON *set = dj_json_first(phrase->sets);
        while (set && !dj_str_is(word, set->string)) {
            set = set->next;
        }
        phrase->unknown_set = set ? phrase->unknown_set : word;
        DJ_JSON_EACH(member, set) {
            add_to_slot(lexicon, phrase, place, dj_json_str(member, NULL));
        }
        return;
    }
    uint16_t number = learn(lexicon, word);
    place->words[number / 64] |= (uint64_t)1 << number % 64;
    if (phrase->can_start) {
        dj_lexeme *first = &lexicon->words.items[number];
        DJ_PUSH(&lexicon->arena, phrase->starts_clause ? &first->clauses : &first->phrases,
                (uint16_t)lexicon->phrases.count);
    }
}

static slot compile_slot(dj_lexicon *lexicon, compilation *phrase, dj_str text) {
    if (dj_str_is(text, "*") || dj_str_is(text, "$")) {
        return (slot){text.ptr[0] == '*' ? SLOT_GAP : SLOT_CLAUSE_END, NULL};
    }
    slot made = {text.ptr[0] == '!'       ? SLOT_OTHER_WORD
                 : dj_str_ends(text, "?") ? SLOT_OPTIONAL
                                          : SLOT_WORD,
                 dj_arena_alloc(&lexicon->arena, WORD_LIMIT / 64, sizeof(uint64_t))};
    text = dj_str_slice(text, made.type == SLOT_OTHER_WORD, text.len - (made.type == SLOT_OPTIONAL));
    for (dj_str word; made.words && dj_str_next(&text, '|', &word);) {
        add_to_slot(lexicon, phrase, &made, word);
    }
    return made;
}

static dj_status compile_phrase(dj_lexicon *lexicon, const cJSON *sets, unsigned says, dj_str pattern,
                                dj_error *error) {
    struct dj_compiled_phrase phrase = {.says = says};
    compilation state = {.sets = sets, .starts_clause = dj_str_starts(pattern, "^"), .can_start = true};
    dj_str rest = dj_str_from(pattern, state.starts_clause ? 2 : 0);
    for (dj_str text; dj_str_next(&rest, ' ', &text);) {
        slot made = compile_slot(lexicon, &state, text);
        state.can_start = state.can_start && made.type == SLOT_OPTIONAL;
        DJ_PUSH(&lexicon->arena, &phrase.slots, made);
    }
    if (!says || state.unknown_set.len) {
        return DJ_FAIL(error, DJ_INVALID, "the phrase \"%.*s\" has an unknown %s", DJ_FMT(pattern),
                       says ? "set" : "meaning");
    }
    if (phrase.slots.count > 1 && phrase.slots.items[0].type == SLOT_WORD && phrase.slots.items[1].type == SLOT_WORD) {
        phrase.second = &phrase.slots.items[1];
    }
    DJ_PUSH(&lexicon->arena, &lexicon->phrases, phrase);
    return DJ_OK;
}

static uint32_t push_letter(uint32_t stem, char letter) {
    return stem << 8 | (unsigned char)letter | 0x20U;
}

static size_t hash_stem(uint32_t stem) {
    return (uint32_t)(stem * 0x9E3779B1U) >> 20;
}

static void learn_hints(dj_lexicon *lexicon, const cJSON *hints) {
    DJ_JSON_EACH(item, dj_json_get(hints, "stems")) {
        dj_str hint = dj_json_str(item, NULL);
        uint32_t stem = 0;
        for (size_t i = 0; i < hint.len; i++) {
            stem = push_letter(stem, hint.ptr[i]);
        }
        lexicon->may_be_hint[hash_stem(stem)] = true;
        lexicon->arena.failed = lexicon->arena.failed || !dj_map_put(&lexicon->hints, stem);
    }
}

bool dj_lexicon_has_hint(const dj_lexicon *lexicon, dj_str text) {
    uint32_t stem = 0;
    for (size_t i = 0; i < text.len; i++) {
        stem = push_letter(stem, text.ptr[i]);
        if (lexicon->may_be_hint[hash_stem(stem)] && dj_map_get(&lexicon->hints, stem)) {
            return true;
        }
    }
    return false;
}

static void learn_verbs(dj_lexicon *lexicon, const cJSON *verbs) {
    uint16_t number = 0;
    DJ_JSON_EACH(item, dj_json_get(verbs, "groups")) {
        dj_str group = dj_json_str(item, NULL);
        number++;
        for (dj_str forms; dj_str_next(&group, '|', &forms);) {
            learn_verb(lexicon, verbs, forms, number);
        }
    }
}

static dj_status learn_vocabulary(dj_lexicon *lexicon, const cJSON *vocabulary, dj_error *error) {
    DJ_PUSH(&lexicon->arena, &lexicon->words, (dj_lexeme){0});
    DJ_TRY(dj_arena_check(&lexicon->arena, error));
    dj_str rest =
        DJ_STR("<do> <doing> <did> <code> <version> <number> <issue> <link> <name> , <other> <-ed> <-ing> <-s>");
    dj_str word;
    while (dj_str_next(&rest, ' ', &word)) {
        learn(lexicon, word);
    }
    DJ_JSON_EACH(group, dj_json_get(vocabulary, "words")) {
        uint16_t trait = (uint16_t)dj_vocabulary_trait(dj_str_of(group->string));
        DJ_JSON_EACH(item, dj_json_get(group, "words")) {
            entry(lexicon, dj_json_str(item, NULL))->traits |= trait;
        }
    }
    learn_verbs(lexicon, dj_json_get(vocabulary, "verbs"));
    learn_hints(lexicon, dj_json_get(vocabulary, "body_hints"));
    const cJSON *sets = dj_json_get(vocabulary, "sets");
    DJ_JSON_EACH(group, dj_json_get(vocabulary, "phrases")) {
        unsigned says = dj_vocabulary_says(group);
        DJ_JSON_EACH(pattern, dj_json_get(group, "patterns")) {
            DJ_TRY(compile_phrase(lexicon, sets, says, dj_json_str(pattern, NULL), error));
        }
    }
    return dj_arena_check(&lexicon->arena, error);
}

dj_status dj_lexicon_compile(dj_lexicon *lexicon, dj_error *error) {
    cJSON *vocabulary = NULL;
    DJ_TRY(dj_vocabulary_parse(&vocabulary, error));
    dj_status status = learn_vocabulary(lexicon, vocabulary, error);
    cJSON_Delete(vocabulary);
    if (status != DJ_OK) {
        dj_lexicon_free(lexicon);
    }
    return status;
}

void dj_lexicon_free(dj_lexicon *lexicon) {
    dj_arena_free(&lexicon->arena);
    dj_map_free(&lexicon->numbers);
    dj_map_free(&lexicon->hints);
    *lexicon = (dj_lexicon){0};
}

dj_token dj_lexicon_token(const dj_lexicon *lexicon, dj_str text) {
    const int64_t *found = dj_map_get(&lexicon->numbers, dj_lexicon_key(text));
    uint16_t number = found ? (uint16_t)*found : DJ_UNKNOWN_WORD;
    return (dj_token){text, number, lexicon->words.items[number].kind, lexicon->words.items[number].traits};
}

dj_token dj_lexicon_token_of_kind(const dj_lexicon *lexicon, dj_str text, uint16_t kind) {
    return (dj_token){text, DJ_UNKNOWN_WORD, kind, lexicon->words.items[kind].traits};
}

static bool fits(const slot *place, const dj_token *token) {
    return (place->words[token->word / 64] >> token->word % 64 | place->words[token->kind / 64] >> token->kind % 64) &
           1;
}

/* Where the slots end if they match from `at`, or NULL. */
static const dj_token *match_slots(const slot *place, const slot *last, const dj_token *at, const dj_token *end) {
    for (; place <= last; place++) {
        bool in_clause = at < end && at->kind != DJ_KIND_PAUSE;
        const dj_token *found = NULL;
        switch (place->type) {
        case SLOT_WORD:
            if (at == end || !fits(place, at++)) {
                return NULL;
            }
            break;
        case SLOT_OTHER_WORD:
            if (!in_clause || fits(place, at++)) {
                return NULL;
            }
            break;
        case SLOT_OPTIONAL:
            found = at < end && fits(place, at) ? match_slots(place + 1, last, at + 1, end) : NULL;
            break;
        case SLOT_GAP:
            for (size_t i = 0; !found && i < WIDEST_GAP && at < end && at->kind != DJ_KIND_PAUSE; i++) {
                found = match_slots(place + 1, last, at++, end);
            }
            break;
        case SLOT_CLAUSE_END:
            if (in_clause && !(at->traits & DJ_WORD_JOINS) && at->kind != DJ_KIND_NAME) {
                return NULL;
            }
            break;
        }
        if (found) {
            return found;
        }
    }
    return at;
}

static const dj_token *match_phrase(const struct dj_compiled_phrase *phrase, const dj_token *at, const dj_token *end) {
    if (phrase->second && (at + 1 == end || !fits(phrase->second, at + 1))) {
        return NULL;
    }
    return match_slots(phrase->slots.items, phrase->slots.items + phrase->slots.count - 1, at, end);
}

void dj_lexicon_match(const dj_lexicon *lexicon, const dj_token *tokens, size_t count, dj_phrase_visitor *visit,
                      void *context) {
    bool starts_clause = true;
    for (size_t i = 0; i < count; i++) {
        const uint16_t readings[] = {tokens[i].word, tokens[i].kind};
        for (size_t reading = 0; reading < DJ_COUNT(readings); reading++) {
            const dj_lexeme *word = &lexicon->words.items[readings[reading]];
            size_t total = word->phrases.count + (starts_clause ? word->clauses.count : 0);
            for (size_t k = 0; k < total; k++) {
                size_t number =
                    k < word->phrases.count ? word->phrases.items[k] : word->clauses.items[k - word->phrases.count];
                const dj_token *end = match_phrase(&lexicon->phrases.items[number], tokens + i, tokens + count);
                if (end) {
                    visit(context, lexicon->phrases.items[number].says, i, (size_t)(end - tokens));
                }
            }
        }
        starts_clause = tokens[i].kind == DJ_KIND_PAUSE || (starts_clause && tokens[i].traits & DJ_WORD_LEADS_IN);
    }
}
