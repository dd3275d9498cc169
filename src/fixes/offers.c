/* Finds what one part proposes, by its own words. */
#include "fixes/thread.h"

enum {
    FURTHEST_DEED = 3, /* statements between what was done and how it ended */
    WIDEST_BREAK = 2,  /* statements between two steps of one piece of advice */
    SHORT_COMMENT = 6, /* statements */
    BRIEF_COMMENT = 3,
    FEWEST_TERMS = 4, /* in an explanation with nothing technical in it */
    SUCCESS = DJ_SAYS_SOLVED | DJ_SAYS_WORKS,
    OUTCOME = SUCCESS | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR,
    INSTRUCTION = DJ_SAYS_IMPERATIVE | DJ_SAYS_ADVICE | DJ_SAYS_NAMES_FIX,
};

static dj_offer offer_of(const dj_speech *speech, dj_offer_type type, dj_passage passage) {
    dj_offer offer = {type, passage, 0};
    for (size_t i = passage.first; i <= passage.last; i++) {
        offer.says |= speech->statements.items[i].says;
    }
    return offer;
}

static bool is_step(const dj_statement *statement) {
    return statement->type == DJ_BLOCK_COMMAND ||
           statement->says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_VAGUE_STEP | DJ_SAYS_TRIED | INSTRUCTION);
}

dj_offer dj_offer_behind(const dj_speech *speech, size_t at) {
    const dj_statement *all = speech->statements.items;
    dj_passage passage = {at, at};
    bool stands_alone = all[at].says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    for (size_t i = at; i-- > 0 && !stands_alone && passage.first - i <= FURTHEST_DEED && !(all[i].says & OUTCOME);) {
        if (all[i].type == DJ_BLOCK_QUOTE) {
            break;
        }
        passage.first = is_step(&all[i]) || (all[i + 1].continues && passage.first == i + 1) ? i : passage.first;
    }
    /* "This fixed it:" and "Solved. I had to..." come before their steps. */
    for (size_t i = at + 1;
         passage.first == at && !stands_alone && all[at].says & DJ_SAYS_SOLVED && i < speech->statements.count &&
         i - passage.last <= WIDEST_BREAK && !(all[i].says & OUTCOME);
         i++) {
        passage.last = is_step(&all[i]) && !(all[i].says & DJ_SAYS_REQUEST) ? i : passage.last;
    }
    return offer_of(speech, DJ_OFFER_NONE, passage);
}

static bool names_something(const dj_speech *speech, dj_passage passage) {
    for (size_t i = speech->statements.items[passage.first].first_term;
         i < speech->statements.items[passage.last].end_term; i++) {
        if (speech->terms.items[i].type != DJ_TERM_PERSON) {
            return true;
        }
    }
    return false;
}

static bool has_steps(const dj_speech *speech, const dj_offer *offer) {
    bool has_command = false;
    for (size_t i = offer->passage.first; i <= offer->passage.last; i++) {
        has_command = has_command || speech->statements.items[i].type == DJ_BLOCK_COMMAND;
    }
    return (has_command || offer->says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_VAGUE_STEP | INSTRUCTION)) &&
           names_something(speech, offer->passage);
}

/* The last success that the author puts down to something they did, unless they take it back. */
static dj_offer find_own_cure(const dj_part *part, bool is_body) {
    const dj_speech *speech = &part->speech;
    dj_offer cure = {0};
    for (size_t i = 0; i < speech->statements.count; i++) {
        const dj_statement *statement = &speech->statements.items[i];
        bool undoes = statement->says & DJ_SAYS_RETRACTED ||
                      (statement->says & DJ_SAYS_NO_HELP && !(statement->says & DJ_SAYS_STEP_TAKEN) &&
                       i == cure.passage.last + 1);
        if (undoes && cure.type) {
            cure.type = DJ_OFFER_NONE;
        }
        if (!(statement->says & SUCCESS) || statement->says & (DJ_SAYS_RELEASED | DJ_SAYS_REQUEST | DJ_SAYS_PLAN)) {
            continue;
        }
        dj_offer offer = dj_offer_behind(speech, i);
        bool cured = statement->says & DJ_SAYS_SOLVED;
        bool is_close = cured || i - offer.passage.first <= 1;
        bool has_deed = offer.says & DJ_SAYS_STEP_TAKEN ||
                        (offer.says & (DJ_SAYS_VAGUE_STEP | DJ_SAYS_IMPERATIVE) && part->by_reporter && is_close);
        bool by_means = statement->says & DJ_SAYS_BY_USING && !is_body && !(offer.says & DJ_SAYS_TRIED) &&
                        (cured || part->by_reporter);
        bool plain_enough = cured || (has_deed && !is_body) || by_means;
        /* A stranger's "I did this and it builds" may well mean that they never had the failure. */
        bool never_had_it =
            !cured && !part->by_reporter && (speech->says & DJ_SAYS_REQUEST || !(offer.says & DJ_SAYS_SPECIFICS));
        bool is_beside_the_point =
            never_had_it || (!cured && offer.says & DJ_SAYS_ELSEWHERE) ||
            (speech->says & DJ_SAYS_FIXED_UPSTREAM && !has_deed && !(statement->says & DJ_SAYS_IMPERATIVE) &&
             (by_means || statement->says & DJ_SAYS_FIXED_UPSTREAM));
        if (plain_enough && !is_beside_the_point && (by_means || has_steps(speech, &offer)) &&
            !(offer.says & DJ_SAYS_REQUEST) && !(cure.type && cure.says & DJ_SAYS_SOLVED)) {
            bool second_hand = offer.says & DJ_SAYS_ELSEWHERE || !(cured || has_deed);

            bool joins_last = cure.type && offer.passage.first <= cure.passage.last + 1;
            cure =
                joins_last ? offer_of(speech, cure.type, (dj_passage){cure.passage.first, offer.passage.last}) : offer;
            cure.type = second_hand ? DJ_OFFER_ADVICE : DJ_OFFER_OWN_CURE;
        }
    }
    return cure;
}

/* "It turned out that..." from someone who had the failure, with what they did about it. */
static dj_offer find_discovery(const dj_part *part) {
    const dj_speech *speech = &part->speech;
    for (size_t i = 0; i < speech->statements.count; i++) {
        if (!(speech->statements.items[i].says & DJ_SAYS_FOUND_CAUSE)) {
            continue;
        }
        dj_passage passage = {i, i};
        for (size_t k = i + 1; k < speech->statements.count && k - passage.last <= FURTHEST_DEED; k++) {
            const dj_statement *next = &speech->statements.items[k];
            if (next->says & (DJ_SAYS_NO_HELP | DJ_SAYS_QUESTION)) {
                return (dj_offer){0};
            }
            passage.last = is_step(next) || (k == i + 1 && dj_statement_is_prose(next)) ? k : passage.last;
        }
        dj_offer offer = offer_of(speech, DJ_OFFER_OWN_CURE, passage);
        bool settled = has_steps(speech, &offer) ||
                       (part->by_reporter && speech->says & DJ_SAYS_SOLVED && offer.says & DJ_SAYS_SPECIFICS);
        bool unsure = offer.says & (DJ_SAYS_GUESS | DJ_SAYS_NO_HELP | DJ_SAYS_PLAN | DJ_SAYS_REQUEST);
        return settled && !unsure && (part->by_reporter || (offer.says & DJ_SAYS_STEP_TAKEN && !speech->has_negation))
                   ? offer
                   : (dj_offer){0};
    }
    return (dj_offer){0};
}

/* As "## Fix": it offers nothing itself, and makes what follows the answer, even in a body. */
static bool is_remedy_heading(const dj_statement *statement) {
    return dj_str_starts(statement->text, "#") && statement->says & DJ_SAYS_NAMES_FIX;
}

static bool advises(const dj_part *part, size_t at, bool is_body) {
    const dj_speech *speech = &part->speech;
    const dj_statement *statement = &speech->statements.items[at];
    unsigned says = statement->says;
    if (at + 1 < speech->statements.count && statement[1].continues && statement[1].says & DJ_SAYS_REQUEST) {
        return false;
    }
    if (says & (DJ_SAYS_REQUEST | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR) ||
        (says & DJ_SAYS_PLAN && !(says & DJ_SAYS_NAMES_FIX))) {
        return false;
    }
    if (is_remedy_heading(statement) || dj_str_starts(statement->text, "##")) {
        return at + 1 < speech->statements.count && is_remedy_heading(statement) && advises(part, at + 1, is_body);
    }
    if (at > 0 && is_remedy_heading(statement - 1) && (is_step(statement) || says & DJ_SAYS_SPECIFICS)) {
        return true;
    }
    if (says & DJ_SAYS_NAMES_FIX) {
        return !(says & DJ_SAYS_QUESTION);
    }
    if (says & DJ_SAYS_MAY_HELP && says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING) && !(says & DJ_SAYS_TRIED)) {
        return true;
    }
    /* The reporter's orders and commands are the steps that lead to the failure. */
    if (is_body || (part->by_reporter && !(speech->statements.count == 1 && says & DJ_SAYS_IMPERATIVE))) {
        return false;
    }
    if (statement->type == DJ_BLOCK_COMMAND) {
        bool shows_output = at + 1 < speech->statements.count && statement[1].type == DJ_BLOCK_OUTPUT;
        return speech->statements.count <= SHORT_COMMENT && !shows_output &&
               !dj_str_has(statement->text, "--version") &&
               !(speech->says & (DJ_SAYS_REQUEST | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR | DJ_SAYS_ME_TOO));
    }
    bool lists_steps_to_fail = statement->type == DJ_BLOCK_ITEM && speech->says & DJ_SAYS_REQUEST;
    bool is_bare_order =
        says & DJ_SAYS_IMPERATIVE && (speech->statements.count <= BRIEF_COMMENT || says & DJ_SAYS_SPECIFICS);
    return (says & DJ_SAYS_ADVICE || is_bare_order) && !lists_steps_to_fail;
}

static dj_offer find_advice(const dj_part *part, bool is_body) {
    const dj_speech *speech = &part->speech;
    dj_passage passage = {DJ_ABSENT, 0};
    for (size_t i = 0; i < speech->statements.count && (passage.first == DJ_ABSENT || i - passage.last <= WIDEST_BREAK);
         i++) {
        if (advises(part, i, is_body)) {
            passage = (dj_passage){passage.first == DJ_ABSENT ? i : passage.first, i};
        }
    }
    if (passage.first == DJ_ABSENT) {
        return (dj_offer){0};
    }
    dj_offer offer = offer_of(speech, DJ_OFFER_ADVICE, passage);
    for (size_t i = passage.last + 1; i < speech->statements.count && speech->statements.items[i].type == DJ_BLOCK_ITEM;
         i++) {
        if (speech->statements.items[i].says & DJ_SAYS_REQUEST) {
            return (dj_offer){0}; /* the steps lead to the failure */
        }
    }
    bool introduces =
        dj_str_ends(speech->statements.items[passage.last].text, ":") && passage.last + 1 < speech->statements.count;
    if (offer.says & DJ_SAYS_NAMES_FIX && !(offer.says & (DJ_SAYS_GUESS | DJ_SAYS_MAY_HELP | DJ_SAYS_PLAN)) &&
        part->by_reporter) {
        offer.type = DJ_OFFER_OWN_CURE;
    }
    return introduces || names_something(speech, passage) ? offer : (dj_offer){0};
}

static bool is_bare_claim(const dj_speech *speech, size_t at) {
    const dj_statement *statement = &speech->statements.items[at];
    return statement->says == (DJ_SAYS_SOLVED | DJ_SAYS_FIXED_UPSTREAM) &&
           dj_str_starts_nocase(statement->text, "fixed");
}

static dj_offer find_release(const dj_speech *speech) {
    for (size_t i = 0; i < speech->statements.count; i++) {
        unsigned says = speech->statements.items[i].says;
        if (i + 1 < speech->statements.count && speech->statements.items[i + 1].continues) {
            says |= speech->statements.items[i + 1].says & DJ_SAYS_NO_HELP;
        }
        bool is_prominent = i < SHORT_COMMENT || i + WIDEST_BREAK >= speech->statements.count;
        if (says & DJ_SAYS_RELEASED && is_prominent && !(says & (DJ_SAYS_NO_HELP | DJ_SAYS_ELSEWHERE | DJ_SAYS_PLAN))) {
            return offer_of(speech, DJ_OFFER_RELEASE, (dj_passage){i, i});
        }
        /* "Fixed." and then where. */
        for (size_t k = i + 1; i == 0 && is_bare_claim(speech, i) && k < speech->statements.count && k <= WIDEST_BREAK;
             k++) {
            const dj_statement *next = &speech->statements.items[k];
            if (next->type == DJ_BLOCK_CODE || (next->says & ~(unsigned)DJ_SAYS_FIXED_UPSTREAM) == DJ_SAYS_SPECIFICS) {
                return offer_of(speech, DJ_OFFER_RELEASE, (dj_passage){i, k});
            }
        }
    }
    return (dj_offer){0};
}

static dj_offer find_own_failure(const dj_speech *speech) {
    for (size_t i = 0; i < speech->statements.count; i++) {
        if (speech->statements.items[i].says & DJ_SAYS_NO_HELP) {
            dj_offer offer = dj_offer_behind(speech, i);
            bool is_close =
                i - offer.passage.first <= 1 &&
                speech->statements.items[i].end_term - speech->statements.items[i].first_term <= 2 * FEWEST_TERMS;
            if (is_close && offer.says & DJ_SAYS_STEP_TAKEN && !(offer.says & (DJ_SAYS_REQUEST | DJ_SAYS_GUESS)) &&
                names_something(speech, offer.passage)) {
                offer.type = DJ_OFFER_OWN_FAILURE;
                return offer;
            }
        }
    }
    return (dj_offer){0};
}

static dj_offer find_deed(const dj_speech *speech) {
    const unsigned unfinished = DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR | DJ_SAYS_REQUEST | DJ_SAYS_QUESTION |
                                DJ_SAYS_NEW_ERROR | DJ_SAYS_PLAN | DJ_SAYS_GUESS | DJ_SAYS_FIXED_UPSTREAM |
                                DJ_SAYS_ELSEWHERE | DJ_SAYS_DUPLICATE;
    if (!speech->statements.count || speech->statements.count > SHORT_COMMENT || speech->says & unfinished) {
        return (dj_offer){0};
    }
    dj_offer offer = offer_of(speech, DJ_OFFER_DEED, (dj_passage){0, speech->statements.count - 1});
    bool is_story = offer.says & SUCCESS && speech->terms.count > FEWEST_TERMS;
    bool is_definite =
        (is_story || offer.says & (DJ_SAYS_FOUND_CAUSE | DJ_SAYS_STEP_TAKEN)) && offer.says & DJ_SAYS_SPECIFICS;
    return is_definite && speech->statements.items[offer.passage.last].type != DJ_BLOCK_OUTPUT ? offer : (dj_offer){0};
}

static dj_offer find_explanation(const dj_part *part) {
    const dj_speech *speech = &part->speech;
    const unsigned other_business =
        OUTCOME | DJ_SAYS_REQUEST | DJ_SAYS_ME_TOO | DJ_SAYS_PLAN | DJ_SAYS_DUPLICATE | DJ_SAYS_SEE;
    if (!speech->statements.count || speech->statements.count > SHORT_COMMENT || speech->says & other_business) {
        return (dj_offer){0};
    }
    dj_offer offer = offer_of(speech, DJ_OFFER_EXPLANATION, (dj_passage){0, speech->statements.count - 1});
    for (size_t i = 0; i < speech->statements.count; i++) {
        if (speech->statements.items[i].type == DJ_BLOCK_OUTPUT) {
            return (dj_offer){0};
        }
    }
    bool has_substance = offer.says & (DJ_SAYS_SPECIFICS | DJ_SAYS_VAGUE_STEP) ||
                         speech->statements.items[0].type == DJ_BLOCK_CODE || speech->terms.count >= FEWEST_TERMS;
    bool only_thanks = speech->statements.count == 1 && offer.says & DJ_SAYS_THANKS;
    return has_substance && !only_thanks &&
                   !(offer.says & DJ_SAYS_QUESTION &&
                     !(offer.says & (DJ_SAYS_TRIED | DJ_SAYS_MAY_HELP | DJ_SAYS_SPECIFICS)))
               ? offer
               : (dj_offer){0};
}

dj_offer dj_offer_find(const dj_part *part, bool is_body) {
    dj_offer offer = find_own_cure(part, is_body);
    dj_offer release = is_body ? (dj_offer){0} : find_release(&part->speech);
    if (!offer.type && !is_body) {
        offer = find_discovery(part);
    }
    if (!offer.type) {
        offer = find_advice(part, is_body);
    }
    if (release.type && offer.type != DJ_OFFER_OWN_CURE) {
        /* "Fixed in 2.1. Until then, pass -O1" is one answer. */
        dj_passage both = release.passage;
        if (offer.type && offer.passage.first <= both.last + FURTHEST_DEED &&
            both.first <= offer.passage.last + FURTHEST_DEED) {
            both.first = offer.passage.first < both.first ? offer.passage.first : both.first;
            both.last = offer.passage.last > both.last ? offer.passage.last : both.last;
        }
        return offer_of(&part->speech, DJ_OFFER_RELEASE, both);
    }
    if (!offer.type) {
        offer = find_own_failure(&part->speech);
    }
    if (offer.type || is_body) {
        return offer;
    }
    return part->by_reporter ? find_deed(&part->speech) : find_explanation(part);
}
