/* Decides whether a reply's success is due to an earlier proposal. A wrong "confirmed" costs more than a missed one. */
#include "fixes/thread.h"

enum {
    OPENING = 3,                /* sentences in which a reply says how it went */
    BRIEF = 3,                  /* statements in a reply that is only a verdict */
    LONG_REPLY = 8,             /* statements */
    SHORT_VERDICT = 5,          /* terms; "works" in a longer statement is mostly about something else */
    SOON = 3,                   /* parts after the proposal */
    LATEST_FOR_RELEASE = 12,    /* parts */
    LONGEST_WAIT = 45 * DJ_DAY, /* after it, "it works now" is more likely due to a new release */
    GRATITUDE = DJ_SAYS_THANKS | DJ_SAYS_CREDIT | DJ_SAYS_YES,
};

static const dj_statement *statement_of(const dj_success *success) {
    return &success->part->parsed.statements.items[success->at];
}

static bool is_in_opening(const dj_success *success) {
    size_t before = 0;
    for (const dj_statement *each = success->part->parsed.statements.items; each < statement_of(success); each++) {
        before += dj_statement_is_prose(each) && !each->continues;
    }
    return before < OPENING;
}

static bool is_soon_after(const dj_thread_part *part, const dj_thread_part *proposer) {
    return part - proposer <= SOON && part->comment->created - proposer->comment->created <= LONGEST_WAIT;
}

/* A "fixed in 2.1" may be confirmed by anyone who has tried that version, however many days later. */
static bool confirms_release(const dj_success *success, const dj_thread_part *proposer) {
    const dj_thread_part *part = success->part;
    const dj_statement *statement = statement_of(success);
    if (part - proposer > LATEST_FOR_RELEASE || statement->says & DJ_SAYS_MAY_HELP) {
        return false;
    }
    if (part->proposal.type == DJ_PROPOSAL_OWN_FIX) {
        return success->names_proposal && statement->says & DJ_SAYS_SOLVED && is_in_opening(success);
    }
    unsigned so_far = 0;
    for (const dj_statement *each = part->parsed.statements.items; each <= statement; each++) {
        so_far |= each->says;
    }
    if (so_far & DJ_SAYS_TRIED) {
        return true;
    }
    bool is_brief = part->parsed.statements.count <= BRIEF;
    bool is_solved = statement->says & DJ_SAYS_SOLVED;
    if (part->by_reporter || part->parsed.says & GRATITUDE) {
        return is_in_opening(success) && (is_solved || is_brief);
    }
    return is_brief && is_solved && !(statement->says & DJ_SAYS_FIXED_UPSTREAM) && is_soon_after(part, proposer);
}

bool dj_proposal_is_vague(const dj_thread_part *proposer) {
    const dj_proposal *proposal = &proposer->proposal;
    bool instructs = proposal->says & (DJ_SAYS_IMPERATIVE | DJ_SAYS_ADVICE | DJ_SAYS_NAMES_FIX) ||
                     proposer->parsed.statements.items[proposal->passage.last].type == DJ_BLOCK_COMMAND;
    bool solves = proposal->says & DJ_SAYS_SOLVED && !(proposal->says & DJ_SAYS_FIXED_UPSTREAM);
    return proposal->type == DJ_PROPOSAL_EXPLANATION || proposal->says & (DJ_SAYS_PLAN | DJ_SAYS_NO_HELP) ||
           !(instructs || solves);
}

/* "It is fixed on master" and a tester's "it works with the latest build" say nothing of any advice. */
static bool is_due_to_the_project(const dj_success *success) {
    const dj_thread_part *part = success->part;
    unsigned says = statement_of(success)->says;
    bool tells_how =
        success->names_proposal &&
        success->behind & (says & DJ_SAYS_FIXED_UPSTREAM ? DJ_SAYS_STEP_TAKEN : DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    bool thanks = part->parsed.says & DJ_SAYS_THANKS && (part->by_reporter || part->parsed.statements.count <= BRIEF);
    return says & (DJ_SAYS_RELEASED | DJ_SAYS_MAY_HELP) ||
           (part->parsed.says & DJ_SAYS_FIXED_UPSTREAM && !tells_how && !thanks);
}

/* Whether the reply is near enough. A distant one must name or credit the proposal, and clearly report success. */
static bool is_in_time(const dj_success *success, const dj_thread_part *proposer) {
    const dj_thread_part *part = success->part;
    bool tells_how = success->behind & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING) && success->behind & DJ_SAYS_SPECIFICS;
    bool is_plain = statement_of(success)->says & DJ_SAYS_SOLVED && !part->parsed.has_negation;
    for (const dj_thread_part *between = proposer + 1; between < part; between++) {
        if (between->proposal.type == DJ_PROPOSAL_RELEASE &&
            !(success->names_proposal && success->behind & DJ_SAYS_STEP_TAKEN)) {
            return false;
        }
    }
    if (is_soon_after(part, proposer)) {
        return true;
    }
    if (success->names_proposal && !dj_proposal_is_vague(proposer)) {
        return part->parsed.statements.count <= BRIEF ? is_plain || tells_how : is_plain && tells_how;
    }
    return part->by_reporter && part->parsed.says & DJ_SAYS_CREDIT && is_plain && part - proposer <= 2 * SOON;
}

/* Whether the next few statements retract the success, with "not quite" or "still fails". */
static bool is_taken_back(const dj_success *success) {
    const dj_parsed_text *parsed = &success->part->parsed;
    unsigned later = 0;
    for (size_t i = success->at + 1; i < parsed->statements.count && i <= success->at + OPENING; i++) {
        later |= parsed->statements.items[i].says;
    }
    return !(statement_of(success)->says & DJ_SAYS_SOLVED) && later & (DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR);
}

/* Whether the words are a verdict, and not a "works" or "fixes" inside some other story. */
static bool is_a_verdict(const dj_success *success) {
    const dj_parsed_text *parsed = &success->part->parsed;
    const dj_statement *statement = statement_of(success);
    bool is_short = statement->end_term - statement->first_term <= SHORT_VERDICT;
    bool tells_how =
        success->names_proposal && success->behind & (DJ_SAYS_TRIED | DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    if (statement->says & DJ_SAYS_SOLVED) {
        return (is_short || tells_how) && (parsed->statements.count <= LONG_REPLY || parsed->says & DJ_SAYS_THANKS);
    }
    bool is_brief = parsed->statements.count <= (parsed->says & GRATITUDE ? BRIEF + 1 : BRIEF);
    bool is_unmixed = !parsed->has_negation || tells_how || parsed->says & DJ_SAYS_THANKS;
    return (is_short || tells_how) && is_brief && is_unmixed;
}

/* Whether the reply's author had the failure. */
static bool is_first_hand(const dj_success *success) {
    const dj_thread_part *part = success->part;
    bool is_brief = part->parsed.statements.count <= BRIEF;
    bool has_tried = success->names_proposal && success->behind & (DJ_SAYS_TRIED | DJ_SAYS_STEP_TAKEN);
    if (part->by_reporter || part->parsed.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT) || (has_tried && is_brief)) {
        return true;
    }
    bool is_user = part->comment->role == DJ_ROLE_UNKNOWN && statement_of(success)->says & DJ_SAYS_SOLVED;
    return is_user && (is_brief || (has_tried && success->behind & DJ_SAYS_SPECIFICS));
}

/* A vague proposal counts as followed only if the next person to reply clearly says so. */
static bool was_followed(const dj_success *success, const dj_thread_part *proposer) {
    const dj_thread_part *part = success->part;
    unsigned says = statement_of(success)->says;
    bool is_doubtful = proposer->proposal.says & (DJ_SAYS_QUESTION | DJ_SAYS_GUESS) && !(says & DJ_SAYS_SOLVED);
    bool is_no_advice = proposer->proposal.type != DJ_PROPOSAL_EXPLANATION && !success->names_proposal &&
                        !(part->parsed.says & DJ_SAYS_THANKS);
    if (is_doubtful || is_no_advice || part->parsed.says & DJ_SAYS_FOUND_CAUSE ||
        (says & DJ_SAYS_FIXED_UPSTREAM && !part->by_reporter)) {
        return false;
    }
    for (const dj_thread_part *between = proposer + 1; between < part; between++) {
        if (!dj_same_author(between, part) && !success->names_proposal) {
            return false;
        }
    }
    if (part->parsed.has_negation && !(says & DJ_SAYS_SOLVED && success->at <= 1)) {
        return false;
    }
    if (part->parsed.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT) && (part->by_reporter || success->names_proposal)) {
        return success->at <= 1 || part->parsed.statements.count <= BRIEF;
    }
    bool is_plain = says & (DJ_SAYS_SOLVED | DJ_SAYS_TRIED) && part->parsed.statements.count <= BRIEF &&
                    proposer->proposal.says & DJ_SAYS_SPECIFICS;
    return is_plain &&
           (success->names_proposal || (part->by_reporter && proposer->proposal.type == DJ_PROPOSAL_EXPLANATION));
}

bool dj_confirms(const dj_success *success, const dj_thread_part *proposer) {
    const dj_thread_part *part = success->part;
    if (proposer->proposal.type == DJ_PROPOSAL_RELEASE) {
        return confirms_release(success, proposer);
    }
    if (part->proposal.type == DJ_PROPOSAL_OWN_FIX || part->proposal.type == DJ_PROPOSAL_RELEASE) {
        bool gives_credit = part->parsed.says & DJ_SAYS_CREDIT && !(success->behind & DJ_SAYS_SPECIFICS);
        if (proposer->proposal.type == DJ_PROPOSAL_EXPLANATION || !(success->names_proposal || gives_credit)) {
            return false; /* the reply has a fix of its own */
        }
    }
    if (!success->names_proposal && success->behind & DJ_SAYS_STEP_TAKEN &&
        statement_of(success)->says & DJ_SAYS_SPECIFICS && !(part->parsed.says & GRATITUDE)) {
        return false; /* its author took some other step */
    }
    return is_in_opening(success) && !is_taken_back(success) && !is_due_to_the_project(success) &&
           is_in_time(success, proposer) && is_a_verdict(success) && is_first_hand(success) &&
           (!dj_proposal_is_vague(proposer) || was_followed(success, proposer));
}
