/* Reads a thread in order, then gives each proposal its standing and score. */
#include "fixes/mine.h"

#include <math.h>
#include <stdlib.h>

#include "fixes/issue_mentions.h"
#include "fixes/thread.h"

enum { MOST_ISSUE_LINKS = 8, LONGEST_TITLE = 256 };

struct dj_miner {
    dj_lexicon lexicon; /* compiled for the first thread */
};

dj_status dj_miner_open(dj_miner **miner, dj_error *error) {
    *miner = calloc(1, sizeof **miner);
    return *miner ? DJ_OK : DJ_FAIL_MEMORY(error);
}

void dj_miner_close(dj_miner *miner) {
    if (miner) {
        dj_lexicon_free(&miner->lexicon);
        free(miner);
    }
}

static bool is_bot(const dj_comment *comment) {
    return comment->role == DJ_ROLE_BOT || dj_str_ends(comment->author, "[bot]") ||
           dj_str_ends(comment->author, "-bot");
}

/*
 * Which failure a part is about. The main one is the reporter's latest. A side failure, which someone else showed, gets
 * only the next comment, its author's comments and direct replies.
 */
static size_t failure_answered(const dj_thread *thread, size_t index, size_t main_failure, size_t side_failure) {
    const dj_thread_part *part = &thread->parts[index];
    const dj_thread_part *side = &thread->parts[side_failure];
    bool follows = side_failure + 1 == index && !part->by_reporter && !dj_replies_to(part, &thread->parts[0]);
    return side_failure > main_failure && (follows || dj_same_author(part, side) || dj_replies_to(part, side))
               ? side_failure
               : main_failure;
}

static void read_parts(const dj_miner *miner, dj_thread *thread, size_t count, const bool *shows_new_failure,
                       dj_arena *scratch) {
    size_t main_failure = 0;
    size_t side_failure = 0;
    for (size_t i = 0; i < count; i++) {
        dj_thread_part *part = &thread->parts[i];
        part->by_reporter = i == 0 || dj_same_author(part, &thread->parts[0]);
        if (i == 0 && !dj_lexicon_has_hint(&miner->lexicon, part->comment->body)) { /* bodies are half of all text */
            continue;
        }
        part->parsed = dj_parse_statements(&miner->lexicon, scratch, part->comment->body);
        if (scratch->failed || is_bot(part->comment)) {
            continue;
        }
        part->proposal = dj_proposal_find(part, i == 0);
        part->answers = failure_answered(thread, i, main_failure, side_failure);
        dj_record_verdicts(thread, i);
        if (i > 0 && shows_new_failure && shows_new_failure[i - 1]) {
            bool moves_on = part->parsed.says & (DJ_SAYS_NEW_ERROR | DJ_SAYS_SOLVED);
            part->starts_new_failure = !part->by_reporter || moves_on;
            main_failure = part->by_reporter && moves_on ? i : main_failure;
            side_failure =
                part->by_reporter || part->parsed.says & (DJ_SAYS_ME_TOO | DJ_SAYS_SAME_ERROR) ? side_failure : i;
        }
    }
}

static dj_standing standing_of(const dj_thread_part *part) {
    const dj_proposal *proposal = &part->proposal;
    if (part->rejected_last || proposal->type == DJ_PROPOSAL_OWN_FAILURE) {
        return DJ_FIX_FAILED;
    }
    /* A vague proposal counts as confirmed only if the reporter confirmed it directly. */
    bool is_plain = proposal->type == DJ_PROPOSAL_RELEASE || !dj_proposal_is_vague(part);
    if (part->confirmations && (is_plain || part->fixed_for_reporter)) {
        return DJ_FIX_CONFIRMED;
    }
    bool claimed = proposal->type == DJ_PROPOSAL_OWN_FIX ||
                   (proposal->type == DJ_PROPOSAL_OWN_STEP && proposal->says & (DJ_SAYS_SOLVED | DJ_SAYS_WORKS)) ||
                   (proposal->type == DJ_PROPOSAL_RELEASE && !(proposal->says & DJ_SAYS_GUESS));
    return claimed || part->fixed_for_author ? DJ_FIX_REPORTED : DJ_FIX_SUGGESTED;
}

/* Points for each kind of evidence, squeezed into 0 to 1. Reactions count least: a wrong guess often has the most. */
static double score_of(const dj_thread_part *part) {
    const dj_comment *comment = part->comment;
    unsigned says = part->proposal.says;
    double votes = (double)comment->thumbs_up - 2.0 * (double)comment->thumbs_down;
    double points = 2.0 * log2(1.0 + part->confirmations) - 1.0 * part->rejections +
                    (part->acknowledgements ? 1.5
                     : part->doubts         ? -1.0
                                            : 0.0);
    points += 0.4 * copysign(log2(1.0 + fabs(votes)), votes);
    points += comment->role == DJ_ROLE_MAINTAINER ? 1.5 : comment->role == DJ_ROLE_CONTRIBUTOR ? 0.7 : 0.0;
    points += part->by_reporter && part->proposal.type == DJ_PROPOSAL_OWN_FIX ? 1.5 : 0.0;
    points += says & DJ_SAYS_SPECIFICS ? 1.0 : 0.0;
    points += says & (DJ_SAYS_NAMES_FIX | DJ_SAYS_SOLVED | DJ_SAYS_RELEASED) ? 0.5 : 0.0;
    points -= says & (DJ_SAYS_GUESS | DJ_SAYS_QUESTION) ? 1.0 : 0.0;
    points -= says & DJ_SAYS_ELSEWHERE ? 1.5 : 0.0;
    points -= says & DJ_SAYS_DISABLES_CHECK ? 4.0 : 0.0;
    return 1.0 / (1.0 + exp(-points / 4.0));
}

static bool is_fix(const dj_thread *thread, const dj_thread_part *part, const dj_thread_part *closing_comment) {
    /* A thread with no error in it is often a design discussion, so vague proposals in it are not fixes. */
    if (!thread->has_cause && part->proposal.type && part->proposal.type != DJ_PROPOSAL_RELEASE &&
        dj_proposal_is_vague(part)) {
        return false;
    }
    if (part->proposal.type == DJ_PROPOSAL_OWN_STEP) {
        return part == closing_comment;
    }
    if (part->proposal.type != DJ_PROPOSAL_EXPLANATION) {
        return part->proposal.type != DJ_PROPOSAL_NONE;
    }
    bool welcomed = part->acknowledgements ||
                    (part->comment->thumbs_up > part->comment->thumbs_down + 1 && dj_str_has(part->comment->body, "`"));
    return part->confirmations || (welcomed && !part->doubts && part->proposal.says & DJ_SAYS_SPECIFICS &&
                                   !(part->proposal.says & DJ_SAYS_QUESTION));
}

/* In a closed thread, the last comment that is the reporter's or an answer; else NULL. */
static const dj_thread_part *find_closing_comment(const dj_thread *thread, const dj_report *report) {
    for (const dj_thread_part *part = thread->parts + report->comments.count;
         report->state == DJ_STATE_CLOSED && part > thread->parts; part--) {
        if (part->by_reporter || part->proposal.type > DJ_PROPOSAL_EXPLANATION ||
            part->parsed.says & (DJ_SAYS_DUPLICATE | DJ_SAYS_REQUEST)) {
            return part;
        }
    }
    return NULL;
}

static void add_fixes(const dj_thread *thread, const dj_report *report, dj_arena *arena, dj_mined *mined) {
    size_t count = 1 + report->comments.count;
    const dj_thread_part *closing_comment = find_closing_comment(thread, report);
    bool has_real_fix = false;
    for (const dj_thread_part *part = thread->parts; part < thread->parts + count; part++) {
        has_real_fix =
            has_real_fix || (is_fix(thread, part, closing_comment) && !(part->proposal.says & DJ_SAYS_DISABLES_CHECK) &&
                             standing_of(part) != DJ_FIX_FAILED);
    }
    for (size_t i = 0; i < count; i++) {
        const dj_thread_part *part = &thread->parts[i];
        if (is_fix(thread, part, closing_comment)) {
            dj_mined_fix fix = {i, part->answers, dj_excerpt(arena, &part->parsed, part->proposal.passage),
                                standing_of(part), score_of(part)};
            /* Switching a check off hides the message and may leave the fault, so it ranks below a real fix. */
            if (part->proposal.says & DJ_SAYS_DISABLES_CHECK && has_real_fix && fix.standing < DJ_FIX_SUGGESTED) {
                fix.standing = DJ_FIX_SUGGESTED;
            }
            DJ_PUSH(arena, &mined->fixes, fix);
        }
    }
}

/* Removes a mined fix that only says "Fixed by #88", since that change is listed too. Returns its standing. */
static dj_standing absorb_mention(const dj_thread *thread, const dj_change *change, dj_mined *mined, size_t count) {
    for (size_t i = 0; i < mined->fixes.count && change->name.len; i++) {
        dj_mined_fix *fix = &mined->fixes.items[i];
        size_t at = dj_str_find(fix->text, change->name);
        bool named = at != DJ_ABSENT && !dj_is_digit(fix->text.ptr[at + change->name.len]);
        if (named && fix->part < count && thread->parts[fix->part].proposal.type == DJ_PROPOSAL_RELEASE &&
            fix->text.len < change->name.len + 24) {
            dj_standing standing = fix->standing == DJ_FIX_SUGGESTED ? DJ_FIX_REPORTED : fix->standing;
            *fix = mined->fixes.items[--mined->fixes.count];
            return standing;
        }
    }
    return DJ_FIX_REPORTED;
}

static void add_changes(const dj_thread *thread, const dj_report *report, dj_arena *arena, dj_mined *mined) {
    const double merged_change_score = 0.65; /* as a maintainer's "fixed in 2.1" */
    size_t count = 1 + report->comments.count;
    for (size_t i = 0; i < report->changes.count; i++) {
        const dj_change *change = &report->changes.items[i];
        dj_standing standing = absorb_mention(thread, change, mined, count);
        dj_str text = dj_arena_printf(arena, "Fixed by %.*s%s%.*s", DJ_FMT(dj_str_or(change->name, change->url)),
                                      change->title.len ? ": " : "", DJ_FMT(change->title));
        DJ_PUSH(arena, &mined->fixes, (dj_mined_fix){count + i, 0, text, standing, merged_change_score});
    }
}

static void add_issue_link(const dj_report *report, const dj_statement *statement, dj_arena *arena, dj_mined *mined) {
    dj_issue_link link = {.duplicate = statement->says & DJ_SAYS_DUPLICATE};
    if (!dj_issue_mention_resolve(statement->issue, report, &link.issue)) {
        return;
    }
    for (size_t i = 0; i < mined->issue_links.count; i++) {
        dj_issue_link *known = &mined->issue_links.items[i];
        if (dj_str_equal(known->issue.key, link.issue.key) &&
            dj_str_equal_nocase(known->issue.project, link.issue.project)) {
            known->duplicate = known->duplicate || link.duplicate;
            return;
        }
    }
    if (mined->issue_links.count < (link.duplicate ? 2 * MOST_ISSUE_LINKS : MOST_ISSUE_LINKS)) {
        link.issue = (dj_issue_name){dj_arena_copy(arena, link.issue.project), dj_arena_copy(arena, link.issue.key)};
        DJ_PUSH(arena, &mined->issue_links, link);
    }
}

static int best_first(const void *left, const void *right) {
    const dj_mined_fix *a = left;
    const dj_mined_fix *b = right;
    if (a->standing != b->standing) {
        return a->standing < b->standing ? -1 : 1;
    }
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a->part > b->part ? -1 : 1; /* the later is more often the answer */
}

static void collect(const dj_thread *thread, const dj_report *report, dj_arena *arena, dj_mined *mined) {
    size_t count = 1 + report->comments.count;
    add_fixes(thread, report, arena, mined);
    add_changes(thread, report, arena, mined);
    if (mined->fixes.count > 1) {
        qsort(mined->fixes.items, mined->fixes.count, sizeof *mined->fixes.items, best_first);
    }
    for (const dj_thread_part *part = thread->parts; part < thread->parts + count; part++) {
        for (size_t i = 0; i < part->parsed.statements.count; i++) {
            if (part->parsed.statements.items[i].issue.len) {
                add_issue_link(report, &part->parsed.statements.items[i], arena, mined);
            }
        }
    }
}

dj_status dj_mine(dj_miner *miner, const dj_report *report, dj_thread_errors errors, dj_arena *arena, dj_mined *mined,
                  dj_error *error) {
    *mined = (dj_mined){0};
    DJ_TRY(miner->lexicon.words.count ? DJ_OK : dj_lexicon_compile(&miner->lexicon, error));
    dj_arena scratch = {0};
    size_t count = 1 + report->comments.count;
    const dj_comment body = {.author = report->author, .body = report->body};
    dj_thread thread = {
        dj_arena_alloc(&scratch, count, sizeof(dj_thread_part)),
        dj_parse_statements(&miner->lexicon, &scratch, dj_str_clip(report->title, count > 1 ? LONGEST_TITLE : 0)),
        errors.has_cause};
    if (thread.parts) {
        for (size_t i = 0; i < count; i++) {
            thread.parts[i].comment = i ? &report->comments.items[i - 1] : &body;
        }
        read_parts(miner, &thread, count, errors.shows_new_failure, &scratch);
    }
    dj_status status = dj_arena_check(&scratch, error);
    if (thread.parts && status == DJ_OK) {
        collect(&thread, report, arena, mined);
        status = dj_arena_check(arena, error);
    }
    dj_arena_free(&scratch);
    return status;
}
