#include "fixes/vocabulary.h"

#include "base/embedded.h"

extern const dj_embedded dj_embedded_vocabulary;

typedef struct {
    char name[16];
    unsigned flag;
} named_flag;

static const named_flag meanings[] = {
    {"imperative", DJ_SAYS_IMPERATIVE},
    {"advice", DJ_SAYS_ADVICE},
    {"names_fix", DJ_SAYS_NAMES_FIX},
    {"step_taken", DJ_SAYS_STEP_TAKEN},
    {"tried", DJ_SAYS_TRIED},
    {"found_cause", DJ_SAYS_FOUND_CAUSE},
    {"released", DJ_SAYS_RELEASED},
    {"solved", DJ_SAYS_SOLVED},
    {"works", DJ_SAYS_WORKS},
    {"no_help", DJ_SAYS_NO_HELP},
    {"same_error", DJ_SAYS_SAME_ERROR},
    {"new_error", DJ_SAYS_NEW_ERROR},
    {"thanks", DJ_SAYS_THANKS},
    {"yes", DJ_SAYS_YES},
    {"fixed_upstream", DJ_SAYS_FIXED_UPSTREAM},
    {"request", DJ_SAYS_REQUEST},
    {"elsewhere", DJ_SAYS_ELSEWHERE},
    {"disables_check", DJ_SAYS_DISABLES_CHECK},
    {"guess", DJ_SAYS_GUESS},
    {"all_of_them", DJ_SAYS_ALL_OF_THEM},
    {"me_too", DJ_SAYS_ME_TOO},
    {"duplicate", DJ_SAYS_DUPLICATE},
    {"see", DJ_SAYS_SEE},
    {"retracted", DJ_SAYS_RETRACTED},
    {"credit", DJ_SAYS_CREDIT},
    {"plan", DJ_SAYS_PLAN},
    {"question", DJ_SAYS_QUESTION},
    {"by_using", DJ_SAYS_BY_USING},
    {"vague_step", DJ_SAYS_VAGUE_STEP},
};

static const named_flag traits[] = {
    {"filler", DJ_WORD_FILLER},     {"common", DJ_WORD_COMMON},   {"negates", DJ_WORD_NEGATES},
    {"hedges", DJ_WORD_HEDGES},     {"joins", DJ_WORD_JOINS},     {"contrasts", DJ_WORD_CONTRASTS},
    {"leads_in", DJ_WORD_LEADS_IN}, {"command", DJ_WORD_COMMAND},
};

static unsigned flag_named(const named_flag *flags, size_t count, dj_str name) {
    for (size_t i = 0; i < count; i++) {
        if (dj_str_is(name, flags[i].name)) {
            return flags[i].flag;
        }
    }
    return 0;
}

dj_status dj_vocabulary_parse(cJSON **vocabulary, dj_error *error) {
    return dj_json_parse(dj_embedded_vocabulary.files[0].content, vocabulary, error);
}

unsigned dj_vocabulary_says(const cJSON *group) {
    unsigned says = 0;
    DJ_JSON_EACH(name, dj_json_get(group, "says")) {
        unsigned flag = flag_named(meanings, DJ_COUNT(meanings), dj_json_str(name, NULL));
        if (!flag) {
            return 0;
        }
        says |= flag;
    }
    return says;
}

unsigned dj_vocabulary_trait(dj_str name) {
    return flag_named(traits, DJ_COUNT(traits), name);
}
