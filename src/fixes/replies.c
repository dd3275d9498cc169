/* Finds which earlier proposal a reply is about, and whether it confirms or rejects it. */
#include "fixes/thread.h"

enum {
    FURTHEST_NAMED = 40,  /* parts between a proposal and a reply that names it */
    FURTHEST_UNNAMED = 3, /* the same, for a reply that says only "that worked" */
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

typedef enum { NO_VERDICT, DOUBT, ACKNOWLEDGED, SUCCESS, FAILURE } verdict;

typedef struct {
    const dj_term *items;
    size_t count;
} term_span;

typedef struct {
    dj_thread_part *part;
    int evidence;
} target;

static term_span terms_of(const dj_parsed_text *parsed, dj_passage passage) {
    size_t first = parsed->statements.items[passage.first].first_term;
    size_t count = parsed->statements.items[passage.last].end_term - first;
    return (term_span){count ? parsed->terms.items + first : NULL, count < MOST_TERMS ? count : MOST_TERMS};
}

static const dj_term *find_term(term_span terms, uint64_t key) {
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i].key == key) {
            return &terms.items[i];
        }
    }
    return NULL;
}

/* A proposal's terms, with those of the steps that follow it. */
static term_span proposed_terms(const dj_thread_part *part) {
    dj_passage passage = part->proposal.passage;
    while (passage.last + 1 < part->parsed.statements.count && passage.last < part->proposal.passage.last + OPENING) {
        passage.last++;
    }
    return terms_of(&part->parsed, passage);
}

/* Scores the terms that two passages share. The title's words do not count, since every comment has them. */
static int shared_evidence(const dj_thread *thread, term_span said, term_span proposed) {
    term_span title = {thread->title.terms.items, thread->title.terms.count};
    int evidence = 0;
    for (size_t i = 0; i < said.count; i++) {
        const dj_term *term = &said.items[i];
        const dj_term *match = find_term(proposed, term->key);
        if (match && term->type != DJ_TERM_PERSON && find_term(said, term->key) == term &&
            !find_term(title, term->key)) {
            evidence += term->type == DJ_TERM_TECHNICAL || match->type == DJ_TERM_TECHNICAL ? CLEAR : HINT;
        }
    }
    /* A word or two in common means little when much else is said. */
    return (size_t)evidence * SPARSEST_EVIDENCE >= said.count ? evidence : 0;
}

/* Whether the reply names a technical thing that the proposal does not. */
static bool adds_something(term_span said, term_span proposed) {
    for (size_t i = 0; i < said.count; i++) {
        if (said.items[i].type == DJ_TERM_TECHNICAL && !find_term(proposed, said.items[i].key)) {
            return true;
        }
    }
    return false;
}

bool dj_replies_to(const dj_thread_part *part, const dj_thread_part *earlier) {
    const dj_parsed_text *parsed = &part->parsed;
    for (size_t i = 0; i < parsed->statements.count && i < OPENING; i++) {
        if (parsed->statements.items[i].type == DJ_BLOCK_QUOTE) {
            dj_str quote = parsed->statements.items[i].text;
            dj_str rest = dj_str_from(quote, dj_str_find_char(quote, '>') + 1);
            dj_str line = {0};
            dj_str_next_line(&rest, &line);
            line = dj_str_slice(dj_str_trim(line), 0, QUOTE_SAMPLE);
            if (line.len >= SHORTEST_QUOTE && dj_str_find(earlier->comment->body, line) != DJ_ABSENT) {
                return true;
            }
        }
    }
    term_span terms = {parsed->terms.items, parsed->terms.count < MOST_TERMS ? parsed->terms.count : MOST_TERMS};
    const dj_term *name = find_term(terms, dj_lexicon_key(earlier->comment->author));
    return name && name->type == DJ_TERM_PERSON;
}

static bool can_be_judged(const dj_thread_part *part) {
    return part->proposal.type != DJ_PROPOSAL_NONE && part->proposal.type != DJ_PROPOSAL_OWN_FAILURE &&
           part->proposal.type != DJ_PROPOSAL_OWN_STEP;
}

/* The proposal that the reply names, quotes or repeats. The later wins a tie. */
static target named_target(const dj_thread *thread, size_t index, term_span said) {
    target best = {0};
    for (size_t i = index; i-- > 0 && index - i <= FURTHEST_NAMED;) {
        dj_thread_part *earlier = &thread->parts[i];
        if (can_be_judged(earlier)) {
            int evidence = shared_evidence(thread, said, proposed_terms(earlier));
            evidence -= earlier->proposal.type == DJ_PROPOSAL_EXPLANATION && evidence ? HINT : 0;
            evidence += dj_replies_to(&thread->parts[index], earlier) ? ADDRESSED : 0;
            best = evidence > best.evidence ? (target){earlier, evidence} : best;
        }
    }
    return best;
}

/* The proposal that a bare "that worked" refers to: the latest one, unless it is too far back or already rejected. */
static dj_thread_part *latest_target(const dj_thread *thread, size_t index) {
    const dj_thread_part *reply = &thread->parts[index];
    dj_thread_part *explanation = NULL;
    for (size_t i = index; i-- > 1 && index - i <= FURTHEST_NAMED;) {
        dj_thread_part *earlier = &thread->parts[i];
        bool within_reach =
            reply->by_reporter || earlier->proposal.type == DJ_PROPOSAL_RELEASE || index - i <= FURTHEST_UNNAMED;
        if (earlier->proposal.type == DJ_PROPOSAL_EXPLANATION) {
            explanation = !explanation && index - i <= FURTHEST_UNNAMED ? earlier : explanation;
        } else if (can_be_judged(earlier)) {
            return within_reach && !earlier->rejected_last ? earlier : explanation;
        } else if (earlier->starts_new_failure || (explanation && dj_same_author(earlier, reply))) {
            break;
        }
    }
    return explanation;
}

static verdict verdict_of(const dj_thread_part *part, size_t at, unsigned context) {
    const dj_parsed_text *parsed = &part->parsed;
    unsigned says = parsed->statements.items[at].says;
    if (says & (DJ_SAYS_NO_HELP | DJ_SAYS_RETRACTED)) {
        return parsed->says & DJ_SAYS_NEW_ERROR ? NO_VERDICT : FAILURE;
    }
    if (says & DJ_SAYS_SAME_ERROR && !(says & DJ_SAYS_ME_TOO)) {
        return part->by_reporter || context & (DJ_SAYS_STEP_TAKEN | DJ_SAYS_TRIED | DJ_SAYS_BY_USING) ? FAILURE
                                                                                                      : NO_VERDICT;
    }
    if (says & (DJ_SAYS_ELSEWHERE | DJ_SAYS_PLAN | DJ_SAYS_GUESS)) {
        return NO_VERDICT;
    }
    /* "That works, but not for..." is a discussion, where "it builds, but now..." is progress. */
    bool is_qualified = at + 1 < parsed->statements.count && parsed->statements.items[at + 1].continues &&
                        !(parsed->says & DJ_SAYS_NEW_ERROR);
    if (says & DJ_SAYS_SOLVED || (says & DJ_SAYS_WORKS && !is_qualified)) {
        return SUCCESS;
    }
    bool pleased = says & (DJ_SAYS_THANKS | DJ_SAYS_YES | DJ_SAYS_NEW_ERROR) && !(parsed->says & DJ_SAYS_PLAN);
    return pleased && part->by_reporter && at < OPENING ? ACKNOWLEDGED : NO_VERDICT;
}

static void record(dj_thread_part *proposer, const dj_thread_part *reply, verdict outcome) {
    bool own = dj_same_author(proposer, reply);
    if (outcome == DOUBT || outcome == ACKNOWLEDGED) {
        proposer->doubts += !own && outcome == DOUBT;
        proposer->acknowledgements += !own && outcome == ACKNOWLEDGED;
    } else if (outcome == SUCCESS) {
        proposer->confirmations += !own;
        proposer->fixed_for_reporter |= !own && reply->by_reporter && reply - proposer <= NEXT_REPLIES &&
                                        reply->parsed.statements.count <= OPENING &&
                                        reply->parsed.says & (DJ_SAYS_SOLVED | DJ_SAYS_THANKS | DJ_SAYS_YES);
        proposer->fixed_for_author = proposer->fixed_for_author || (own && reply->by_reporter);
        proposer->rejected_last = proposer->rejected_last && own;
    } else if (outcome == FAILURE) {
        proposer->rejections++;
        /* A third person's failure does not overrule a success that the author or the reporter had. */
        bool has_worked = proposer->proposal.type != DJ_PROPOSAL_RELEASE
                              ? proposer->confirmations || proposer->proposal.type == DJ_PROPOSAL_OWN_FIX
                              : proposer->confirmations >= proposer->rejections + 1;
        proposer->rejected_last = proposer->rejected_last || !has_worked || own || reply->by_reporter;
    }
}

typedef struct {
    dj_thread_part *proposer;
    verdict outcome;
} judgement;

typedef struct {
    judgement items[MOST_VERDICTS];
    size_t count;
} judgements;

/* One reply gives a proposal one verdict, and "it builds, but still crashes" is a failure. */
static void add_judgement(judgements *all, dj_thread_part *proposer, verdict outcome) {
    size_t at = 0;
    while (at < all->count && all->items[at].proposer != proposer) {
        at++;
    }
    if (at == all->count && at < MOST_VERDICTS) {
        all->items[all->count++] = (judgement){proposer, outcome};
    } else if (at < all->count && outcome > all->items[at].outcome) {
        all->items[at].outcome = outcome;
    }
}

/* "That did not help, but your other idea did" ends as a success. */
static void forget_failure(judgements *all, const dj_thread_part *proposer) {
    for (size_t i = 0; i < all->count; i++) {
        all->items[i].outcome = all->items[i].proposer == proposer ? NO_VERDICT : all->items[i].outcome;
    }
}

static bool has_failed(const judgements *all, const dj_thread_part *proposer) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].proposer == proposer) {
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

static void judge_failure(const dj_thread *thread, size_t index, const dj_proposal *behind, judgements *all) {
    dj_thread_part *part = &thread->parts[index];
    target named = named_target(thread, index, terms_of(&part->parsed, behind->passage));
    dj_thread_part *latest = latest_target(thread, index);
    dj_thread_part *proposer =
        named.part && (named.evidence >= CLEAR || part - named.part <= FURTHEST_UNNAMED) ? named.part : NULL;
    bool has_own_subject = behind->says & DJ_SAYS_STEP_TAKEN &&
                           (behind->says & DJ_SAYS_SPECIFICS || part->proposal.type == DJ_PROPOSAL_OWN_FIX);
    if (behind->says & DJ_SAYS_ALL_OF_THEM && named.evidence < CLEAR && !has_own_subject) {
        reject_all_advice(thread, index, all);
    }
    if (!proposer && !has_own_subject && behind->passage.first < OPENING) {
        proposer = latest;
    }
    if (proposer && proposer->proposal.type != DJ_PROPOSAL_EXPLANATION) {
        add_judgement(all, proposer, FAILURE);
        part->proposal.type = part->proposal.type == DJ_PROPOSAL_OWN_FAILURE ? DJ_PROPOSAL_NONE : part->proposal.type;
    }
}

/* If the reporter's brief "that worked" repeats terms of the comment above, that comment becomes advice. */
static bool adopt_comment_above(const dj_thread *thread, size_t index, term_span said) {
    const unsigned other_purposes = DJ_SAYS_QUESTION | DJ_SAYS_REQUEST | DJ_SAYS_ME_TOO | DJ_SAYS_SOLVED |
                                    DJ_SAYS_WORKS | DJ_SAYS_DUPLICATE | DJ_SAYS_PLAN;
    const dj_thread_part *part = &thread->parts[index];
    dj_thread_part *above = &thread->parts[index ? index - 1 : 0];
    size_t length = above->parsed.statements.count;
    if (!part->by_reporter || above->by_reporter || part->parsed.statements.count > OPENING || !length ||
        length > BRIEF_ANSWER || above->proposal.type > DJ_PROPOSAL_EXPLANATION ||
        above->parsed.says & other_purposes || part->parsed.says & (DJ_SAYS_FIXED_UPSTREAM | DJ_SAYS_FOUND_CAUSE) ||
        part->parsed.has_negation) {
        return false;
    }
    dj_passage whole = {0, length - 1};
    if (shared_evidence(thread, said, terms_of(&above->parsed, whole)) <= named_target(thread, index, said).evidence) {
        return false;
    }
    unsigned was_acted_on = part->proposal.type == DJ_PROPOSAL_OWN_FIX ? DJ_SAYS_ADVICE : 0;
    above->proposal = (dj_proposal){DJ_PROPOSAL_ADVICE, whole, above->parsed.says | was_acted_on};
    return true;
}

static void judge_success(const dj_thread *thread, size_t index, size_t at, const dj_proposal *behind,
                          judgements *all) {
    dj_thread_part *part = &thread->parts[index];
    term_span said = terms_of(&part->parsed, behind->passage);
    if (adopt_comment_above(thread, index, said) &&
        dj_confirms(&(dj_success){part, at, behind->says, true}, part - 1)) {
        add_judgement(all, part - 1, SUCCESS);
        return;
    }
    target named = named_target(thread, index, said);
    dj_thread_part *latest = latest_target(thread, index);
    bool is_own_proposal =
        part->proposal.type && part->proposal.passage.first <= at && at <= part->proposal.passage.last;
    if (named.part && has_failed(all, named.part) && adds_something(said, proposed_terms(named.part))) {
        return; /* "Your flag did nothing, but this one works" */
    }
    if (named.part) {
        bool adds = is_own_proposal && (adds_something(said, proposed_terms(named.part)) ||
                                        part->proposal.says & ~named.part->proposal.says & DJ_SAYS_SPECIFICS);
        int enough = adds ? CLEAR + CLEAR : named.part == latest && is_own_proposal ? HINT : CLEAR;
        /* After a proposal was rejected, a success with similar terms is due to something else. */
        bool is_another = named.part->rejected_last && (adds || named.evidence < CLEAR);
        if (named.evidence >= enough && !is_another &&
            dj_confirms(&(dj_success){part, at, behind->says, true}, named.part)) {
            forget_failure(all, named.part);
            add_judgement(all, named.part, SUCCESS);
            part->proposal.type =
                is_own_proposal && !adds && !dj_same_author(named.part, part) ? DJ_PROPOSAL_NONE : part->proposal.type;
            return;
        }
    }
    if (!latest || (is_own_proposal && part->proposal.type == DJ_PROPOSAL_ADVICE)) {
        return;
    }
    bool is_unrelated =
        part->proposal.type == DJ_PROPOSAL_OWN_STEP && latest->proposal.type != DJ_PROPOSAL_RELEASE &&
        !(part->parsed.says & (DJ_SAYS_THANKS | DJ_SAYS_CREDIT | DJ_SAYS_YES | DJ_SAYS_TRIED)) &&
        !shared_evidence(thread, terms_of(&part->parsed, part->proposal.passage), proposed_terms(latest));
    if (!is_unrelated && dj_confirms(&(dj_success){part, at, behind->says, false}, latest)) {
        add_judgement(all, latest, SUCCESS);
    }
}

/* "Yes" confirms a proposal that asked "does it help?", and refutes one that asked "have you tried?". */
static void judge_acknowledgement(const dj_thread *thread, size_t index, size_t at, judgements *all) {
    const dj_thread_part *part = &thread->parts[index];
    dj_thread_part *latest = latest_target(thread, index);
    if (latest) {
        unsigned asked = latest->parsed.statements.items[latest->parsed.statements.count - 1].says;
        bool says_yes = part->parsed.statements.items[at].says & DJ_SAYS_YES && latest + 1 == part;
        verdict outcome = asked & DJ_SAYS_MAY_HELP                                      ? SUCCESS
                          : asked & DJ_SAYS_TRIED && part->parsed.statements.count == 1 ? FAILURE
                                                                                        : ACKNOWLEDGED;
        add_judgement(all, latest,
                      says_yes && asked & DJ_SAYS_QUESTION && latest->proposal.type != DJ_PROPOSAL_EXPLANATION
                          ? outcome
                          : ACKNOWLEDGED);
    }
}

void dj_record_verdicts(dj_thread *thread, size_t index) {
    dj_thread_part *part = &thread->parts[index];
    judgements all = {0};
    size_t verdicts = 0;
    for (size_t at = 0; at < part->parsed.statements.count && verdicts < MOST_VERDICTS; at++) {
        if (!part->parsed.statements.items[at].says) {
            continue;
        }
        dj_proposal behind = dj_steps_behind(&part->parsed, at);
        verdict outcome = verdict_of(part, at, behind.says);
        verdicts += outcome != NO_VERDICT;
        if (outcome == FAILURE) {
            judge_failure(thread, index, &behind, &all);
        } else if (outcome == SUCCESS) {
            judge_success(thread, index, at, &behind, &all);
        } else if (outcome == ACKNOWLEDGED) {
            judge_acknowledgement(thread, index, at, &all);
        }
    }
    if (!all.count && part->by_reporter && !part->proposal.type &&
        (part->parsed.has_negation || part->parsed.says & DJ_SAYS_QUESTION)) {
        dj_thread_part *latest = latest_target(thread, index);
        if (latest) {
            add_judgement(&all, latest, DOUBT);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        record(all.items[i].proposer, part, all.items[i].outcome);
        if (all.items[i].outcome == SUCCESS && part->proposal.type == DJ_PROPOSAL_OWN_STEP) {
            part->proposal.type = DJ_PROPOSAL_NONE;
        }
    }
}
