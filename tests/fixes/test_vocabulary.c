/* Runs the examples and near misses of data/fixes/vocabulary.json. */
#include "fixes/tokenizer.h"
#include "support/examples.h"

static cJSON *vocabulary;
static dj_lexicon lexicon;

static int load(void **state) {
    (void)state;
    dj_error error;
    assert_ok(dj_vocabulary_parse(&vocabulary, &error), &error);
    assert_ok(dj_lexicon_compile(&lexicon, &error), &error);
    return 0;
}

static int unload(void **state) {
    (void)state;
    cJSON_Delete(vocabulary);
    dj_lexicon_free(&lexicon);
    return 0;
}

typedef struct {
    unsigned wanted;
    bool found;
} search;

static void note_phrase(void *context, unsigned says, size_t start, size_t end) {
    search *phrase = context;
    phrase->found |= says == phrase->wanted && start < end;
}

static bool has_phrase(const cJSON *group, dj_str text) {
    search phrase = {dj_vocabulary_says(group), false};
    for (dj_tokens tokens; dj_next_tokens(&lexicon, &text, &tokens);) {
        dj_lexicon_match(&lexicon, tokens.items, tokens.count, note_phrase, &phrase);
    }
    return phrase.found;
}

static bool has_trait(const cJSON *group, dj_str text) {
    unsigned traits = 0;
    for (dj_str word; dj_str_next(&text, ' ', &word);) {
        traits |= dj_lexicon_token(&lexicon, word).traits;
    }
    return traits & dj_vocabulary_trait(dj_str_of(group->string));
}

static bool is_verb(const cJSON *group, dj_str text) {
    (void)group;
    return lexicon.words.items[dj_lexicon_token(&lexicon, text).word].verb_group != 0;
}

static bool has_hint(const cJSON *group, dj_str text) {
    (void)group;
    return dj_lexicon_has_hint(&lexicon, text);
}

static void words_have_their_traits(void **state) {
    (void)state;
    DJ_JSON_EACH(group, dj_json_get(vocabulary, "words")) {
        check_examples(group, has_trait);
    }
    check_examples(dj_json_get(vocabulary, "verbs"), is_verb);
    check_examples(dj_json_get(vocabulary, "body_hints"), has_hint);
}

static void phrases_have_their_meanings(void **state) {
    (void)state;
    DJ_JSON_EACH(group, dj_json_get(vocabulary, "phrases")) {
        check_examples(group, has_phrase);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_have_their_traits),
        cmocka_unit_test(phrases_have_their_meanings),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
