/* Finds the passage of a comment or body that may be a fix, before any reply is considered. */
#include "fixes/thread.h"

enum {
    FURTHEST_STEP = 3, /* statements between what was done and how it ended */
    WIDEST_BREAK = 2,  /* statements between two steps of one piece of advice */
    SHORT_COMMENT = 6, /* statements */
    BRIEF_COMMENT = 3,
    FEWEST_TERMS = 4, /* in an explanation with nothing technical in it */
    SUCCESS = DJ_SAYS_SOLVED | DJ_SAYS_WORKS,
    OUTCOME = SUCCESS | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR,
    INSTRUCTION = DJ_SAYS_IMPERATIVE | DJ_SAYS_ADVICE | DJ_SAYS_NAMES_FIX,
};

static dj_proposal proposal_of(const dj_parsed_text *parsed, dj_proposal_type type, dj_passage passage) {
    dj_proposal proposal = {type, passage, 0};
    for (size_t i = passage.first; i <= passage.last; i++) {
        proposal.says |= parsed->statements.items[i].says;
    }
    return proposal;
}

static bool is_step(const dj_statement *statement) {
    return statement->type == DJ_BLOCK_COMMAND ||
           statement->says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_VAGUE_STEP | DJ_SAYS_TRIED | INSTRUCTION);
}

dj_proposal dj_steps_behind(const dj_parsed_text *parsed, size_t at) {
    const dj_statement *all = parsed->statements.items;
    dj_passage passage = {at, at};
    bool stands_alone = all[at].says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    for (size_t i = at; i-- > 0 && !stands_alone && passage.first - i <= FURTHEST_STEP && !(all[i].says & OUTCOME);) {
        if (all[i].type == DJ_BLOCK_QUOTE) {
            break;
        }
        passage.first = is_step(&all[i]) || (all[i + 1].continues && passage.first == i + 1) ? i : passage.first;
    }
    /* "This fixed it:" and "Solved. I had to..." come before their steps. */
    for (size_t i = at + 1;
         passage.first == at && !stands_alone && all[at].says & DJ_SAYS_SOLVED && i < parsed->statements.count &&
         i - passage.last <= WIDEST_BREAK && !(all[i].says & OUTCOME);
         i++) {
        passage.last = is_step(&all[i]) && !(all[i].says & DJ_SAYS_REQUEST) ? i : passage.last;
    }
    return proposal_of(parsed, DJ_PROPOSAL_NONE, passage);
}

static bool names_something(const dj_parsed_text *parsed, dj_passage passage) {
    for (size_t i = parsed->statements.items[passage.first].first_term;
         i < parsed->statements.items[passage.last].end_term; i++) {
        if (parsed->terms.items[i].type != DJ_TERM_PERSON) {
            return true;
        }
    }
    return false;
}

static bool has_steps(const dj_parsed_text *parsed, const dj_proposal *proposal) {
    bool has_command = false;
    for (size_t i = proposal->passage.first; i <= proposal->passage.last; i++) {
        has_command = has_command || parsed->statements.items[i].type == DJ_BLOCK_COMMAND;
    }
    return (has_command || proposal->says & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_VAGUE_STEP | INSTRUCTION)) &&
           names_something(parsed, proposal->passage);
}

/* A success that the author attributes to their own step, as "I pinned it and it builds", unless they retract it. */
static dj_proposal find_own_fix(const dj_thread_part *part, bool is_body) {
    const dj_parsed_text *parsed = &part->parsed;
    dj_proposal own_fix = {0};
    for (size_t i = 0; i < parsed->statements.count; i++) {
        const dj_statement *statement = &parsed->statements.items[i];
        bool undoes = statement->says & DJ_SAYS_RETRACTED ||
                      (statement->says & DJ_SAYS_NO_HELP && !(statement->says & DJ_SAYS_STEP_TAKEN) &&
                       i == own_fix.passage.last + 1);
        if (undoes && own_fix.type) {
            own_fix.type = DJ_PROPOSAL_NONE;
        }
        if (!(statement->says & SUCCESS) || statement->says & (DJ_SAYS_RELEASED | DJ_SAYS_REQUEST | DJ_SAYS_PLAN)) {
            continue;
        }
        dj_proposal proposal = dj_steps_behind(parsed, i);
        bool solved = statement->says & DJ_SAYS_SOLVED;
        bool is_close = solved || i - proposal.passage.first <= 1;
        bool has_own_step =
            proposal.says & DJ_SAYS_STEP_TAKEN ||
            (proposal.says & (DJ_SAYS_VAGUE_STEP | DJ_SAYS_IMPERATIVE) && part->by_reporter && is_close);
        bool names_method = statement->says & DJ_SAYS_BY_USING && !is_body && !(proposal.says & DJ_SAYS_TRIED) &&
                            (solved || part->by_reporter);
        bool plain_enough = solved || (has_own_step && !is_body) || names_method;
        /* From anyone but the reporter, "I did this and it builds" may mean that they never had the failure. */
        bool never_had_it =
            !solved && !part->by_reporter && (parsed->says & DJ_SAYS_REQUEST || !(proposal.says & DJ_SAYS_SPECIFICS));
        bool is_beside_the_point =
            never_had_it || (!solved && proposal.says & DJ_SAYS_ELSEWHERE) ||
            (parsed->says & DJ_SAYS_FIXED_UPSTREAM && !has_own_step && !(statement->says & DJ_SAYS_IMPERATIVE) &&
             (names_method || statement->says & DJ_SAYS_FIXED_UPSTREAM));
        if (plain_enough && !is_beside_the_point && (names_method || has_steps(parsed, &proposal)) &&
            !(proposal.says & DJ_SAYS_REQUEST) && !(own_fix.type && own_fix.says & DJ_SAYS_SOLVED)) {
            bool second_hand = proposal.says & DJ_SAYS_ELSEWHERE || !(solved || has_own_step);

            bool joins_last = own_fix.type && proposal.passage.first <= own_fix.passage.last + 1;
            own_fix = joins_last ? proposal_of(parsed, own_fix.type,
                                               (dj_passage){own_fix.passage.first, proposal.passage.last})
                                 : proposal;
            own_fix.type = second_hand ? DJ_PROPOSAL_ADVICE : DJ_PROPOSAL_OWN_FIX;
        }
    }
    return own_fix;
}

/* "It turned out that..." from someone who had the failure, with what they did about it. */
static dj_proposal find_discovery(const dj_thread_part *part) {
    const dj_parsed_text *parsed = &part->parsed;
    for (size_t i = 0; i < parsed->statements.count; i++) {
        if (!(parsed->statements.items[i].says & DJ_SAYS_FOUND_CAUSE)) {
            continue;
        }
        dj_passage passage = {i, i};
        for (size_t k = i + 1; k < parsed->statements.count && k - passage.last <= FURTHEST_STEP; k++) {
            const dj_statement *next = &parsed->statements.items[k];
            if (next->says & (DJ_SAYS_NO_HELP | DJ_SAYS_QUESTION)) {
                return (dj_proposal){0};
            }
            passage.last = is_step(next) || (k == i + 1 && dj_statement_is_prose(next)) ? k : passage.last;
        }
        dj_proposal proposal = proposal_of(parsed, DJ_PROPOSAL_OWN_FIX, passage);
        bool settled = has_steps(parsed, &proposal) ||
                       (part->by_reporter && parsed->says & DJ_SAYS_SOLVED && proposal.says & DJ_SAYS_SPECIFICS);
        bool unsure = proposal.says & (DJ_SAYS_GUESS | DJ_SAYS_NO_HELP | DJ_SAYS_PLAN | DJ_SAYS_REQUEST);
        return settled && !unsure &&
                       (part->by_reporter || (proposal.says & DJ_SAYS_STEP_TAKEN && !parsed->has_negation))
                   ? proposal
                   : (dj_proposal){0};
    }
    return (dj_proposal){0};
}

/* A heading such as "## Fix". What follows it is advice, even in an issue's body. */
static bool is_remedy_heading(const dj_statement *statement) {
    return dj_str_starts(statement->text, "#") && statement->says & DJ_SAYS_NAMES_FIX;
}

static bool advises(const dj_thread_part *part, size_t at, bool is_body) {
    const dj_parsed_text *parsed = &part->parsed;
    const dj_statement *statement = &parsed->statements.items[at];
    unsigned says = statement->says;
    if (at + 1 < parsed->statements.count && statement[1].continues && statement[1].says & DJ_SAYS_REQUEST) {
        return false;
    }
    if (says & (DJ_SAYS_REQUEST | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR) ||
        (says & DJ_SAYS_PLAN && !(says & DJ_SAYS_NAMES_FIX))) {
        return false;
    }
    if (is_remedy_heading(statement) || dj_str_starts(statement->text, "##")) {
        return at + 1 < parsed->statements.count && is_remedy_heading(statement) && advises(part, at + 1, is_body);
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
    /* The reporter's instructions and commands are steps to reproduce the failure, not advice. */
    if (is_body || (part->by_reporter && !(parsed->statements.count == 1 && says & DJ_SAYS_IMPERATIVE))) {
        return false;
    }
    if (statement->type == DJ_BLOCK_COMMAND) {
        bool shows_output = at + 1 < parsed->statements.count && statement[1].type == DJ_BLOCK_OUTPUT;
        return parsed->statements.count <= SHORT_COMMENT && !shows_output &&
               !dj_str_has(statement->text, "--version") &&
               !(parsed->says & (DJ_SAYS_REQUEST | DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR | DJ_SAYS_ME_TOO));
    }
    bool lists_steps_to_fail = statement->type == DJ_BLOCK_ITEM && parsed->says & DJ_SAYS_REQUEST;
    bool is_bare_instruction =
        says & DJ_SAYS_IMPERATIVE && (parsed->statements.count <= BRIEF_COMMENT || says & DJ_SAYS_SPECIFICS);
    return (says & DJ_SAYS_ADVICE || is_bare_instruction) && !lists_steps_to_fail;
}

static dj_proposal find_advice(const dj_thread_part *part, bool is_body) {
    const dj_parsed_text *parsed = &part->parsed;
    dj_passage passage = {DJ_ABSENT, 0};
    for (size_t i = 0; i < parsed->statements.count && (passage.first == DJ_ABSENT || i - passage.last <= WIDEST_BREAK);
         i++) {
        if (advises(part, i, is_body)) {
            passage = (dj_passage){passage.first == DJ_ABSENT ? i : passage.first, i};
        }
    }
    if (passage.first == DJ_ABSENT) {
        return (dj_proposal){0};
    }
    dj_proposal proposal = proposal_of(parsed, DJ_PROPOSAL_ADVICE, passage);
    for (size_t i = passage.last + 1; i < parsed->statements.count && parsed->statements.items[i].type == DJ_BLOCK_ITEM;
         i++) {
        if (parsed->statements.items[i].says & DJ_SAYS_REQUEST) {
            return (dj_proposal){0}; /* these are steps to reproduce the failure */
        }
    }
    bool introduces =
        dj_str_ends(parsed->statements.items[passage.last].text, ":") && passage.last + 1 < parsed->statements.count;
    if (proposal.says & DJ_SAYS_NAMES_FIX && !(proposal.says & (DJ_SAYS_GUESS | DJ_SAYS_MAY_HELP | DJ_SAYS_PLAN)) &&
        part->by_reporter) {
        proposal.type = DJ_PROPOSAL_OWN_FIX;
    }
    return introduces || names_something(parsed, passage) ? proposal : (dj_proposal){0};
}

static bool is_bare_claim(const dj_parsed_text *parsed, size_t at) {
    const dj_statement *statement = &parsed->statements.items[at];
    return statement->says == (DJ_SAYS_SOLVED | DJ_SAYS_FIXED_UPSTREAM) &&
           dj_str_starts_nocase(statement->text, "fixed");
}

static dj_proposal find_release(const dj_parsed_text *parsed) {
    for (size_t i = 0; i < parsed->statements.count; i++) {
        unsigned says = parsed->statements.items[i].says;
        if (i + 1 < parsed->statements.count && parsed->statements.items[i + 1].continues) {
            says |= parsed->statements.items[i + 1].says & DJ_SAYS_NO_HELP;
        }
        bool is_prominent = i < SHORT_COMMENT || i + WIDEST_BREAK >= parsed->statements.count;
        if (says & DJ_SAYS_RELEASED && is_prominent && !(says & (DJ_SAYS_NO_HELP | DJ_SAYS_ELSEWHERE | DJ_SAYS_PLAN))) {
            return proposal_of(parsed, DJ_PROPOSAL_RELEASE, (dj_passage){i, i});
        }
        /* "Fixed.", followed by a commit or a link. */
        for (size_t k = i + 1; i == 0 && is_bare_claim(parsed, i) && k < parsed->statements.count && k <= WIDEST_BREAK;
             k++) {
            const dj_statement *next = &parsed->statements.items[k];
            if (next->type == DJ_BLOCK_CODE || (next->says & ~(unsigned)DJ_SAYS_FIXED_UPSTREAM) == DJ_SAYS_SPECIFICS) {
                return proposal_of(parsed, DJ_PROPOSAL_RELEASE, (dj_passage){i, k});
            }
        }
    }
    return (dj_proposal){0};
}

static dj_proposal find_own_failure(const dj_parsed_text *parsed) {
    for (size_t i = 0; i < parsed->statements.count; i++) {
        if (parsed->statements.items[i].says & DJ_SAYS_NO_HELP) {
            dj_proposal proposal = dj_steps_behind(parsed, i);
            bool is_close =
                i - proposal.passage.first <= 1 &&
                parsed->statements.items[i].end_term - parsed->statements.items[i].first_term <= 2 * FEWEST_TERMS;
            if (is_close && proposal.says & DJ_SAYS_STEP_TAKEN &&
                !(proposal.says & (DJ_SAYS_REQUEST | DJ_SAYS_GUESS)) && names_something(parsed, proposal.passage)) {
                proposal.type = DJ_PROPOSAL_OWN_FAILURE;
                return proposal;
            }
        }
    }
    return (dj_proposal){0};
}

static dj_proposal find_own_step(const dj_parsed_text *parsed) {
    const unsigned unfinished = DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR | DJ_SAYS_REQUEST | DJ_SAYS_QUESTION |
                                DJ_SAYS_NEW_ERROR | DJ_SAYS_PLAN | DJ_SAYS_GUESS | DJ_SAYS_FIXED_UPSTREAM |
                                DJ_SAYS_ELSEWHERE | DJ_SAYS_DUPLICATE;
    if (!parsed->statements.count || parsed->statements.count > SHORT_COMMENT || parsed->says & unfinished) {
        return (dj_proposal){0};
    }
    dj_proposal proposal = proposal_of(parsed, DJ_PROPOSAL_OWN_STEP, (dj_passage){0, parsed->statements.count - 1});
    bool describes_success = proposal.says & SUCCESS && parsed->terms.count > FEWEST_TERMS;
    bool is_definite = (describes_success || proposal.says & (DJ_SAYS_FOUND_CAUSE | DJ_SAYS_STEP_TAKEN)) &&
                       proposal.says & DJ_SAYS_SPECIFICS;
    return is_definite && parsed->statements.items[proposal.passage.last].type != DJ_BLOCK_OUTPUT ? proposal
                                                                                                  : (dj_proposal){0};
}

static dj_proposal find_explanation(const dj_thread_part *part) {
    const dj_parsed_text *parsed = &part->parsed;
    const unsigned other_purposes =
        OUTCOME | DJ_SAYS_REQUEST | DJ_SAYS_ME_TOO | DJ_SAYS_PLAN | DJ_SAYS_DUPLICATE | DJ_SAYS_SEE;
    if (!parsed->statements.count || parsed->statements.count > SHORT_COMMENT || parsed->says & other_purposes) {
        return (dj_proposal){0};
    }
    dj_proposal proposal = proposal_of(parsed, DJ_PROPOSAL_EXPLANATION, (dj_passage){0, parsed->statements.count - 1});
    for (size_t i = 0; i < parsed->statements.count; i++) {
        if (parsed->statements.items[i].type == DJ_BLOCK_OUTPUT) {
            return (dj_proposal){0};
        }
    }
    bool has_substance = proposal.says & (DJ_SAYS_SPECIFICS | DJ_SAYS_VAGUE_STEP) ||
                         parsed->statements.items[0].type == DJ_BLOCK_CODE || parsed->terms.count >= FEWEST_TERMS;
    bool only_thanks = parsed->statements.count == 1 && proposal.says & DJ_SAYS_THANKS;
    return has_substance && !only_thanks &&
                   !(proposal.says & DJ_SAYS_QUESTION &&
                     !(proposal.says & (DJ_SAYS_TRIED | DJ_SAYS_MAY_HELP | DJ_SAYS_SPECIFICS)))
               ? proposal
               : (dj_proposal){0};
}

dj_proposal dj_proposal_find(const dj_thread_part *part, bool is_body) {
    dj_proposal proposal = find_own_fix(part, is_body);
    dj_proposal release = is_body ? (dj_proposal){0} : find_release(&part->parsed);
    if (!proposal.type && !is_body) {
        proposal = find_discovery(part);
    }
    if (!proposal.type) {
        proposal = find_advice(part, is_body);
    }
    if (release.type && proposal.type != DJ_PROPOSAL_OWN_FIX) {
        /* "Fixed in 2.1. Until then, pass -O1" is one answer. */
        dj_passage both = release.passage;
        if (proposal.type && proposal.passage.first <= both.last + FURTHEST_STEP &&
            both.first <= proposal.passage.last + FURTHEST_STEP) {
            both.first = proposal.passage.first < both.first ? proposal.passage.first : both.first;
            both.last = proposal.passage.last > both.last ? proposal.passage.last : both.last;
        }
        return proposal_of(&part->parsed, DJ_PROPOSAL_RELEASE, both);
    }
    if (!proposal.type) {
        proposal = find_own_failure(&part->parsed);
    }
    if (proposal.type || is_body) {
        return proposal;
    }
    return part->by_reporter ? find_own_step(&part->parsed) : find_explanation(part);
}
