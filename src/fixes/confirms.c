/* Decides whether a reply's success is due to an earlier offer. A wrong "confirmed" costs more than a missed one. */
#include "fixes/thread.h"

enum {
    OPENING = 3,                /* sentences in which a reply says how it went */
    BRIEF = 3,                  /* statements in a reply that is only a verdict */
    LONG_REPLY = 8,             /* statements */
    SHORT_VERDICT = 5,          /* terms; "works" in a longer statement is mostly about something else */
    SOON = 3,                   /* parts after the offer */
    LATEST_FOR_RELEASE = 12,    /* parts */
    LONGEST_WAIT = 45 * DJ_DAY, /* after it, "it works now" is more likely due to a new release */
    GRATITUDE = DJ_SAYS_THANKS | DJ_SAYS_CREDIT | DJ_SAYS_YES,
};

static const dj_statement *statement_of(const dj_success *success) {
    return &success->part->speech.statements.items[success->at];
}

static bool is_in_opening(const dj_success *success) {
    size_t before = 0;
    for (const dj_statement *each = success->part->speech.statements.items; each < statement_of(success); each++) {
        before += dj_statement_is_prose(each) && !each->continues;
    }
    return before < OPENING;
}

static bool is_soon_after(const dj_part *part, const dj_part *offerer) {
    return part - offerer <= SOON && part->comment->created - offerer->comment->created <= LONGEST_WAIT;
}

/* Anyone who has tried the new version may confirm it, however many days later. */
static bool confirms_release(const dj_success *success, const dj_part *offerer) {
    const dj_part *part = success->part;
    const dj_statement *statement = statement_of(success);
    if (part - offerer > LATEST_FOR_RELEASE || statement->says & DJ_SAYS_MAY_HELP) {
        return false;
    }
    if (part->offer.type == DJ_OFFER_OWN_CURE) {
        return success->names_it && statement->says & DJ_SAYS_SOLVED && is_in_opening(success);
    }
    unsigned so_far = 0;
    for (const dj_statement *each = part->speech.statements.items; each <= statement; each++) {
        so_far |= each->says;
    }
    if (so_far & DJ_SAYS_TRIED) {
        return true;
    }
    bool is_brief = part->speech.statements.count <= BRIEF;
    bool is_cured = statement->says & DJ_SAYS_SOLVED;
    if (part->by_reporter || part->speech.says & GRATITUDE) {
        return is_in_opening(success) && (is_cured || is_brief);
    }
    return is_brief && is_cured && !(statement->says & DJ_SAYS_FIXED_UPSTREAM) && is_soon_after(part, offerer);
}

bool dj_offer_is_vague(const dj_part *offerer) {
    const dj_offer *offer = &offerer->offer;
    bool instructs = offer->says & (DJ_SAYS_IMPERATIVE | DJ_SAYS_ADVICE | DJ_SAYS_NAMES_FIX) ||
                     offerer->speech.statements.items[offer->passage.last].type == DJ_BLOCK_COMMAND;
    bool cures = offer->says & DJ_SAYS_SOLVED && !(offer->says & DJ_SAYS_FIXED_UPSTREAM);
    return offer->type == DJ_OFFER_EXPLANATION || offer->says & (DJ_SAYS_PLAN | DJ_SAYS_NO_HELP) ||
           !(instructs || cures);
}

/* "It is fixed on master" and a tester's "it works with the latest build" say nothing of any advice. */
static bool is_due_to_the_project(const dj_success *success) {
    const dj_part *part = success->part;
    unsigned says = statement_of(success)->says;
    bool tells_how =
        success->names_it &&
        success->behind & (says & DJ_SAYS_FIXED_UPSTREAM ? DJ_SAYS_STEP_TAKEN : DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    bool thanks = part->speech.says & DJ_SAYS_THANKS && (part->by_reporter || part->speech.statements.count <= BRIEF);
    return says & (DJ_SAYS_RELEASED | DJ_SAYS_MAY_HELP) ||
           (part->speech.says & DJ_SAYS_FIXED_UPSTREAM && !tells_how && !thanks);
}

/* Further down a thread, shared words are just its subject. Only "I did this very thing" or a bare verdict counts. */
static bool is_in_time(const dj_success *success, const dj_part *offerer) {
    const dj_part *part = success->part;
    bool tells_how = success->behind & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING) && success->behind & DJ_SAYS_SPECIFICS;
    bool is_plain = statement_of(success)->says & DJ_SAYS_SOLVED && !part->speech.has_negation;
    for (const dj_part *between = offerer + 1; between < part; between++) {
        if (between->offer.type == DJ_OFFER_RELEASE && !(success->names_it && success->behind & DJ_SAYS_STEP_TAKEN)) {
            return false;
        }
    }
    if (is_soon_after(part, offerer)) {
        return true;
    }
    if (success->names_it && !dj_offer_is_vague(offerer)) {
        return part->speech.statements.count <= BRIEF ? is_plain || tells_how : is_plain && tells_how;
    }
    return part->by_reporter && part->speech.says & DJ_SAYS_CREDIT && is_plain && part - offerer <= 2 * SOON;
}

/* A success that goes on to "not quite" or "still" in the reply's opening is none. */
static bool is_taken_back(const dj_success *success) {
    const dj_speech *speech = &success->part->speech;
    unsigned later = 0;
    for (size_t i = success->at + 1; i < speech->statements.count && i <= success->at + OPENING; i++) {
        later |= speech->statements.items[i].says;
    }
    return !(statement_of(success)->says & DJ_SAYS_SOLVED) && later & (DJ_SAYS_NO_HELP | DJ_SAYS_SAME_ERROR);
}

/* Whether the words are a verdict, and not a "works" or "fixes" inside some other story. */
static bool is_a_verdict(const dj_success *success) {
    const dj_speech *speech = &success->part->speech;
    const dj_statement *statement = statement_of(success);
    bool is_short = statement->end_term - statement->first_term <= SHORT_VERDICT;
    bool tells_how = success->names_it && success->behind & (DJ_SAYS_TRIED | DJ_SAYS_STEP_TAKEN | DJ_SAYS_BY_USING);
    if (statement->says & DJ_SAYS_SOLVED) {
        return (is_short || tells_how) && (speech->statements.count <= LONG_REPLY || speech->says & DJ_SAYS_THANKS);
    }
    bool is_brief = speech->statements.count <= (speech->says & GRATITUDE ? BRIEF + 1 : BRIEF);
    bool is_unmixed = !speech->has_negation || tells_how || speech->says & DJ_SAYS_THANKS;
    return (is_short || tells_how) && is_brief && is_unmixed;
}

/* Whether the speaker had the failure. */
static bool is_first_hand(const dj_success *success) {
    const dj_part *part = success->part;
    bool is_brief = part->speech.statements.count <= BRIEF;
    bool has_tried = success->names_it && success->behind & (DJ_SAYS_TRIED | DJ_SAYS_STEP_TAKEN);
    if (part->by_reporter || part->speech.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT) || (has_tried && is_brief)) {
        return true;
    }
    bool is_user = part->comment->role == DJ_ROLE_UNKNOWN && statement_of(success)->says & DJ_SAYS_SOLVED;
    return is_user && (is_brief || (has_tried && success->behind & DJ_SAYS_SPECIFICS));
}

/* A remark that gives no instruction counts as followed only if the very next speaker plainly says so. */
static bool was_followed(const dj_success *success, const dj_part *offerer) {
    const dj_part *part = success->part;
    unsigned says = statement_of(success)->says;
    bool is_doubtful = offerer->offer.says & (DJ_SAYS_QUESTION | DJ_SAYS_GUESS) && !(says & DJ_SAYS_SOLVED);
    bool is_no_advice =
        offerer->offer.type != DJ_OFFER_EXPLANATION && !success->names_it && !(part->speech.says & DJ_SAYS_THANKS);
    if (is_doubtful || is_no_advice || part->speech.says & DJ_SAYS_FOUND_CAUSE ||
        (says & DJ_SAYS_FIXED_UPSTREAM && !part->by_reporter)) {
        return false;
    }
    for (const dj_part *between = offerer + 1; between < part; between++) {
        if (!dj_same_author(between, part) && !success->names_it) {
            return false;
        }
    }
    if (part->speech.has_negation && !(says & DJ_SAYS_SOLVED && success->at <= 1)) {
        return false;
    }
    if (part->speech.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT) && (part->by_reporter || success->names_it)) {
        return success->at <= 1 || part->speech.statements.count <= BRIEF;
    }
    bool is_plain = says & (DJ_SAYS_SOLVED | DJ_SAYS_TRIED) && part->speech.statements.count <= BRIEF &&
                    offerer->offer.says & DJ_SAYS_SPECIFICS;
    return is_plain && (success->names_it || (part->by_reporter && offerer->offer.type == DJ_OFFER_EXPLANATION));
}

bool dj_confirms(const dj_success *success, const dj_part *offerer) {
    const dj_part *part = success->part;
    if (offerer->offer.type == DJ_OFFER_RELEASE) {
        return confirms_release(success, offerer);
    }
    if (part->offer.type == DJ_OFFER_OWN_CURE || part->offer.type == DJ_OFFER_RELEASE) {
        bool gives_credit = part->speech.says & DJ_SAYS_CREDIT && !(success->behind & DJ_SAYS_SPECIFICS);
        if (offerer->offer.type == DJ_OFFER_EXPLANATION || !(success->names_it || gives_credit)) {
            return false; /* its own words say more, or something else */
        }
    }
    if (!success->names_it && success->behind & DJ_SAYS_STEP_TAKEN && statement_of(success)->says & DJ_SAYS_SPECIFICS &&
        !(part->speech.says & GRATITUDE)) {
        return false; /* it did something, but not this */
    }
    return is_in_opening(success) && !is_taken_back(success) && !is_due_to_the_project(success) &&
           is_in_time(success, offerer) && is_a_verdict(success) && is_first_hand(success) &&
           (!dj_offer_is_vague(offerer) || was_followed(success, offerer));
}
