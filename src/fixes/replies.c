/* Works out which earlier offer a reply speaks of, and what it says of it. */
#include "fixes/thread.h"

enum {
    FURTHEST_NAMED = 40,  /* parts between an offer and a reply that names it */
    FURTHEST_UNNAMED = 3, /* and one that says only "that" */
    OPENING = 3,          /* statements in which a reply gives its verdict */
    BRIEF_ANSWER = 6,     /* statements */
    NEXT_REPLIES = 2,
    MOST_VERDICTS = 8,
    MOST_TERMS = 64,
    QUOTE_SAMPLE = 40,
    SHORTEST_QUOTE = 8,
    /* Evidence that two passages speak of one thing: a verb or a word counts 1, a technical term 2. */
    HINT = 1,
    CLEAR = 2,
    ADDRESSED = 3,
    SPARSEST_EVIDENCE = 4, /* terms said for each point */
};

typedef enum { SILENT, DOUBT, NOD, SUCCESS, FAILURE } verdict;

typedef struct {
    const dj_term *items;
    size_t count;
} term_span;

typedef struct {
    dj_part *part;
    int evidence;
} target;

static term_span terms_of(const dj_speech *speech, dj_passage passage) {
    size_t first = speech->statements.items[passage.first].first_term;
    size_t count = speech->statements.items[passage.last].end_term - first;
    return (term_span){count ? speech->terms.items + first : NULL, count < MOST_TERMS ? count : MOST_TERMS};
}

static const dj_term *find_term(term_span terms, uint64_t key) {
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i].key == key) {
            return &terms.items[i];
        }
    }
    return NULL;
}

/* An offer's terms, with those of the steps that follow it. */
static term_span offered_terms(const dj_part *part) {
    dj_passage passage = part->offer.passage;
    while (passage.last + 1 < part->speech.statements.count && passage.last < part->offer.passage.last + OPENING) {
        passage.last++;
    }
    return terms_of(&part->speech, passage);
}

/* The title's words are in every comment, so they tie nothing together. */
static int shared_evidence(const dj_thread *thread, term_span said, term_span offered) {
    term_span title = {thread->title.terms.items, thread->title.terms.count};
    int evidence = 0;
    for (size_t i = 0; i < said.count; i++) {
        const dj_term *term = &said.items[i];
        const dj_term *match = find_term(offered, term->key);
        if (match && term->type != DJ_TERM_PERSON && find_term(said, term->key) == term &&
            !find_term(title, term->key)) {
            evidence += term->type == DJ_TERM_TECHNICAL || match->type == DJ_TERM_TECHNICAL ? CLEAR : HINT;
        }
    }
    /* A word or two in common means little when much else is said. */
    return (size_t)evidence * SPARSEST_EVIDENCE >= said.count ? evidence : 0;
}

/* Whether the reply names a technical thing that the offer does not. */
static bool adds_something(term_span said, term_span offered) {
    for (size_t i = 0; i < said.count; i++) {
        if (said.items[i].type == DJ_TERM_TECHNICAL && !find_term(offered, said.items[i].key)) {
            return true;
        }
    }
    return false;
}

bool dj_replies_to(const dj_part *part, const dj_part *earlier) {
    const dj_speech *speech = &part->speech;
    for (size_t i = 0; i < speech->statements.count && i < OPENING; i++) {
        if (speech->statements.items[i].type == DJ_BLOCK_QUOTE) {
            dj_str quote = speech->statements.items[i].text;
            dj_str rest = dj_str_from(quote, dj_str_find_char(quote, '>') + 1);
            dj_str line = {0};
            dj_str_next_line(&rest, &line);
            line = dj_str_slice(dj_str_trim(line), 0, QUOTE_SAMPLE);
            if (line.len >= SHORTEST_QUOTE && dj_str_find(earlier->comment->body, line) != DJ_ABSENT) {
                return true;
            }
        }
    }
    term_span terms = {speech->terms.items, speech->terms.count < MOST_TERMS ? speech->terms.count : MOST_TERMS};
    const dj_term *name = find_term(terms, dj_lexicon_key(earlier->comment->author));
    return name && name->type == DJ_TERM_PERSON;
}

static bool can_be_judged(const dj_part *part) {
    return part->offer.type != DJ_OFFER_NONE && part->offer.type != DJ_OFFER_OWN_FAILURE &&
           part->offer.type != DJ_OFFER_DEED;
}

/* The offer that the reply names, quotes or repeats. The later wins a tie. */
static target named_target(const dj_thread *thread, size_t index, term_span said) {
    target best = {0};
    for (size_t i = index; i-- > 0 && index - i <= FURTHEST_NAMED;) {
        dj_part *earlier = &thread->parts[i];
        if (can_be_judged(earlier)) {
            int evidence = shared_evidence(thread, said, offered_terms(earlier));
            evidence -= earlier->offer.type == DJ_OFFER_EXPLANATION && evidence ? HINT : 0;
            evidence += dj_replies_to(&thread->parts[index], earlier) ? ADDRESSED : 0;
            best = evidence > best.evidence ? (target){earlier, evidence} : best;
        }
    }
    return best;
}

/* The offer that "that" means: the latest one, unless the speaker has had their say on it. */
static dj_part *latest_target(const dj_thread *thread, size_t index) {
    const dj_part *speaker = &thread->parts[index];
    dj_part *explanation = NULL;
    for (size_t i = index; i-- > 1 && index - i <= FURTHEST_NAMED;) {
        dj_part *earlier = &thread->parts[i];
        bool within_reach =
            speaker->by_reporter || earlier->offer.type == DJ_OFFER_RELEASE || index - i <= FURTHEST_UNNAMED;
        if (earlier->offer.type == DJ_OFFER_EXPLANATION) {
            explanation = !explanation && index - i <= FURTHEST_UNNAMED ? earlier : explanation;
        } else if (can_be_judged(earlier)) {
            return within_reach && !earlier->rejected_last ? earlier : explanation;
        } else if (earlier->starts_new_failure || (explanation && dj_same_author(earlier, speaker))) {
            break;
        }
    }
    return explanation;
}

static verdict verdict_of(const dj_part *part, size_t at, unsigned context) {
    const dj_speech *speech = &part->speech;
    unsigned says = speech->statements.items[at].says;
    if (says & (DJ_SAYS_NO_HELP | DJ_SAYS_RETRACTED)) {
        return speech->says & DJ_SAYS_NEW_ERROR ? SILENT : FAILURE;
    }
    if (says & DJ_SAYS_SAME_ERROR && !(says & DJ_SAYS_ME_TOO)) {
        return part->by_reporter || context & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_TRIED | DJ_SAYS_BY_USING) ? FAILURE
                                                                                                      : SILENT;
    }
    if (says & (DJ_SAYS_ELSEWHERE | DJ_SAYS_PLAN | DJ_SAYS_GUESS)) {
        return SILENT;
    }
    /* "That works, but not for..." is a discussion, where "it builds, but now..." is progress. */
    bool is_qualified = at + 1 < speech->statements.count && speech->statements.items[at + 1].continues &&
                        !(speech->says & DJ_SAYS_NEW_ERROR);
    if (says & DJ_SAYS_SOLVED || (says & DJ_SAYS_WORKS && !is_qualified)) {
        return SUCCESS;
    }
    bool pleased = says & (DJ_SAYS_THANKS | DJ_SAYS_YES | DJ_SAYS_NEW_ERROR) && !(speech->says & DJ_SAYS_PLAN);
    return pleased && part->by_reporter && at < OPENING ? NOD : SILENT;
}

static void record(dj_part *offerer, const dj_part *speaker, verdict outcome) {
    bool own = dj_same_author(offerer, speaker);
    if (outcome == DOUBT || outcome == NOD) {
        offerer->doubts += !own && outcome == DOUBT;
        offerer->nods += !own && outcome == NOD;
    } else if (outcome == SUCCESS) {
        offerer->confirmations += !own;
        offerer->cured_reporter |= !own && speaker->by_reporter && speaker - offerer <= NEXT_REPLIES &&
                                   speaker->speech.statements.count <= OPENING &&
                                   speaker->speech.says & (DJ_SAYS_SOLVED | DJ_SAYS_THANKS | DJ_SAYS_YES);
        offerer->cured_author = offerer->cured_author || (own && speaker->by_reporter);
        offerer->rejected_last = offerer->rejected_last && own;
    } else if (outcome == FAILURE) {
        offerer->rejections++;
        /* Someone else's bad luck does not undo what worked for its author or for the reporter. */
        bool has_worked = offerer->offer.type != DJ_OFFER_RELEASE
                              ? offerer->confirmations || offerer->offer.type == DJ_OFFER_OWN_CURE
                              : offerer->confirmations >= offerer->rejections + 1;
        offerer->rejected_last = offerer->rejected_last || !has_worked || own || speaker->by_reporter;
    }
}

typedef struct {
    dj_part *offerer;
    verdict outcome;
} judgement;

typedef struct {
    judgement items[MOST_VERDICTS];
    size_t count;
} judgements;

/* One reply gives an offer one verdict, and "it builds, but still crashes" is a failure. */
static void add_judgement(judgements *all, dj_part *offerer, verdict outcome) {
    size_t at = 0;
    while (at < all->count && all->items[at].offerer != offerer) {
        at++;
    }
    if (at == all->count && at < MOST_VERDICTS) {
        all->items[all->count++] = (judgement){offerer, outcome};
    } else if (at < all->count && outcome > all->items[at].outcome) {
        all->items[at].outcome = outcome;
    }
}

/* "That did not help, but your other idea did" ends as a success. */
static void forget_failure(judgements *all, const dj_part *offerer) {
    for (size_t i = 0; i < all->count; i++) {
        all->items[i].outcome = all->items[i].offerer == offerer ? SILENT : all->items[i].outcome;
    }
}

static bool has_failed(const judgements *all, const dj_part *offerer) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].offerer == offerer) {
            return all->items[i].outcome == FAILURE;
        }
    }
    return false;
}

static void reject_all_advice(const dj_thread *thread, size_t index, judgements *all) {
    for (size_t i = index; i-- > 1 && index - i <= FURTHEST_NAMED;) {
        if (can_be_judged(&thread->parts[i]) && !thread->parts[i].confirmations) {
            add_judgement(all, &thread->parts[i], FAILURE);
        }
    }
}

static void judge_failure(const dj_thread *thread, size_t index, const dj_offer *behind, judgements *all) {
    dj_part *part = &thread->parts[index];
    target named = named_target(thread, index, terms_of(&part->speech, behind->passage));
    dj_part *latest = latest_target(thread, index);
    dj_part *offerer =
        named.part && (named.evidence >= CLEAR || part - named.part <= FURTHEST_UNNAMED) ? named.part : NULL;
    bool has_own_subject = behind->says & DJ_SAYS_STEP_TAKEN &&
                           (behind->says & DJ_SAYS_SPECIFICS || part->offer.type == DJ_OFFER_OWN_CURE);
    if (behind->says & DJ_SAYS_ALL_OF_THEM && named.evidence < CLEAR && !has_own_subject) {
        reject_all_advice(thread, index, all);
    }
    if (!offerer && !has_own_subject && behind->passage.first < OPENING) {
        offerer = latest;
    }
    if (offerer && offerer->offer.type != DJ_OFFER_EXPLANATION) {
        add_judgement(all, offerer, FAILURE);
        part->offer.type = part->offer.type == DJ_OFFER_OWN_FAILURE ? DJ_OFFER_NONE : part->offer.type;
    }
}

/* A brief "that worked" which echoes the comment just above makes that comment advice, however it was worded. */
static bool adopt_comment_above(const dj_thread *thread, size_t index, term_span said) {
    const unsigned other_business = DJ_SAYS_QUESTION | DJ_SAYS_REQUEST | DJ_SAYS_ME_TOO | DJ_SAYS_SOLVED |
                                    DJ_SAYS_WORKS | DJ_SAYS_DUPLICATE | DJ_SAYS_PLAN;
    const dj_part *part = &thread->parts[index];
    dj_part *above = &thread->parts[index ? index - 1 : 0];
    size_t length = above->speech.statements.count;
    if (!part->by_reporter || above->by_reporter || part->speech.statements.count > OPENING || !length ||
        length > BRIEF_ANSWER || above->offer.type > DJ_OFFER_EXPLANATION || above->speech.says & other_business ||
        part->speech.says & (DJ_SAYS_FIXED_UPSTREAM | DJ_SAYS_FOUND_CAUSE) || part->speech.has_negation) {
        return false;
    }
    dj_passage whole = {0, length - 1};
    if (shared_evidence(thread, said, terms_of(&above->speech, whole)) <= named_target(thread, index, said).evidence) {
        return false;
    }
    unsigned was_acted_on = part->offer.type == DJ_OFFER_OWN_CURE ? DJ_SAYS_ADVICE : 0;
    above->offer = (dj_offer){DJ_OFFER_ADVICE, whole, above->speech.says | was_acted_on};
    return true;
}

static void judge_success(const dj_thread *thread, size_t index, size_t at, const dj_offer *behind, judgements *all) {
    dj_part *part = &thread->parts[index];
    term_span said = terms_of(&part->speech, behind->passage);
    if (adopt_comment_above(thread, index, said) &&
        dj_confirms(&(dj_success){part, at, behind->says, true}, part - 1)) {
        add_judgement(all, part - 1, SUCCESS);
        return;
    }
    target named = named_target(thread, index, said);
    dj_part *latest = latest_target(thread, index);
    bool is_own_offer = part->offer.type && part->offer.passage.first <= at && at <= part->offer.passage.last;
    if (named.part && has_failed(all, named.part) && adds_something(said, offered_terms(named.part))) {
        return; /* "Your flag did nothing, but this one works" */
    }
    if (named.part) {
        bool adds = is_own_offer && (adds_something(said, offered_terms(named.part)) ||
                                     part->offer.says & ~named.part->offer.says & DJ_SAYS_SPECIFICS);
        int enough = adds ? CLEAR + CLEAR : named.part == latest && is_own_offer ? HINT : CLEAR;
        /* What worked after an offer had failed is something else, however alike. */
        bool is_another = named.part->rejected_last && (adds || named.evidence < CLEAR);
        if (named.evidence >= enough && !is_another &&
            dj_confirms(&(dj_success){part, at, behind->says, true}, named.part)) {
            forget_failure(all, named.part);
            add_judgement(all, named.part, SUCCESS);
            part->offer.type =
                is_own_offer && !adds && !dj_same_author(named.part, part) ? DJ_OFFER_NONE : part->offer.type;
            return;
        }
    }
    if (!latest || (is_own_offer && part->offer.type == DJ_OFFER_ADVICE)) {
        return;
    }
    bool is_another_story =
        part->offer.type == DJ_OFFER_DEED && latest->offer.type != DJ_OFFER_RELEASE &&
        !(part->speech.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT | DJ_SAYS_YES | DJ_SAYS_TRIED)) &&
        !shared_evidence(thread, terms_of(&part->speech, part->offer.passage), offered_terms(latest));
    if (!is_another_story && dj_confirms(&(dj_success){part, at, behind->says, false}, latest)) {
        add_judgement(all, latest, SUCCESS);
    }
}

/* "Yes" confirms an offer that asked "does it help?", and refutes one that asked "have you tried?". */
static void judge_nod(const dj_thread *thread, size_t index, size_t at, judgements *all) {
    const dj_part *part = &thread->parts[index];
    dj_part *latest = latest_target(thread, index);
    if (latest) {
        unsigned asked = latest->speech.statements.items[latest->speech.statements.count - 1].says;
        bool says_yes = part->speech.statements.items[at].says & DJ_SAYS_YES && latest + 1 == part;
        verdict outcome = asked & DJ_SAYS_MAY_HELP                                      ? SUCCESS
                          : asked & DJ_SAYS_TRIED && part->speech.statements.count == 1 ? FAILURE
                                                                                        : NOD;
        add_judgement(all, latest,
                      says_yes && asked & DJ_SAYS_QUESTION && latest->offer.type != DJ_OFFER_EXPLANATION ? outcome
                                                                                                         : NOD);
    }
}

void dj_replies_weigh(dj_thread *thread, size_t index) {
    dj_part *part = &thread->parts[index];
    judgements all = {0};
    size_t heard = 0;
    for (size_t at = 0; at < part->speech.statements.count && heard < MOST_VERDICTS; at++) {
        if (!part->speech.statements.items[at].says) {
            continue;
        }
        dj_offer behind = dj_offer_behind(&part->speech, at);
        verdict outcome = verdict_of(part, at, behind.says);
        heard += outcome != SILENT;
        if (outcome == FAILURE) {
            judge_failure(thread, index, &behind, &all);
        } else if (outcome == SUCCESS) {
            judge_success(thread, index, at, &behind, &all);
        } else if (outcome == NOD) {
            judge_nod(thread, index, at, &all);
        }
    }
    if (!all.count && part->by_reporter && !part->offer.type &&
        (part->speech.has_negation || part->speech.says & DJ_SAYS_QUESTION)) {
        dj_part *latest = latest_target(thread, index);
        if (latest) {
            add_judgement(&all, latest, DOUBT);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        record(all.items[i].offerer, part, all.items[i].outcome);
        if (all.items[i].outcome == SUCCESS && part->offer.type == DJ_OFFER_DEED) {
            part->offer.type = DJ_OFFER_NONE;
        }
    }
}
