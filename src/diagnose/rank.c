#include "diagnose/rank.h"

#include "diagnose/baseline.h"
#include "diagnose/line_types.h"
#include "text/prose.h"

typedef enum {
    /* These speak against a message having broken the build: see dj_is_discounted. */
    IN_BASELINE,
    IN_PASSED_JOB,
    IN_PASSED_STEP,
    IN_OTHER_STAGE,
    OUTSIDE_FAILED_STEP,
    BEFORE_FINAL_SUCCESS,
    BEFORE_SUCCESS,
    RETRIED,
    IS_WARNING,
    IN_PROSE,
    IS_CONSEQUENCE,
    BUILD_CONTINUED,
    UNCONFIRMED,
    /* These only change the order of the causes. */
    FOLLOWS_ERROR,
    FOLLOWS_WRAPPER,
    IS_SUMMARY,
    BESIDE_FAILED_TEST,
    IN_LATER_STEP,
    FAR_FROM_FAILURE,
    IN_FAILED_STEP,
    BEFORE_SILENT_STEP,
    POINTED_TO,
    RIGHT_BEFORE_FAILURE,
    NEAR_FAILURE,
    EVIDENCE_COUNT,
} evidence;

static const struct {
    int points;
    const char *phrase;
} evidence_table[EVIDENCE_COUNT] = {
    [IN_BASELINE] = {-70, "the passing run printed it too"},
    [IN_PASSED_JOB] = {-100, "the job passed"},
    [IN_PASSED_STEP] = {-100, "its step passed, and the step that failed has an error of its own"},
    [IN_OTHER_STAGE] = {-70, "another stage of the image build failed"},
    [OUTSIDE_FAILED_STEP] = {-55, "it is outside the step that failed"},
    [BEFORE_FINAL_SUCCESS] = {-100, "the build went on and succeeded"},
    [BEFORE_SUCCESS] = {-20, "something succeeded after it"},
    [RETRIED] = {-35, "the tool tried again or carried on"},
    [IS_WARNING] = {-45, "it is only a warning"},
    [IN_PROSE] = {-35, "it is part of a person's writing"},
    [IS_CONSEQUENCE] = {-28, "it usually follows from another error"},
    [BUILD_CONTINUED] = {-14, "the build carried on with other work"},
    [UNCONFIRMED] = {-12, "nothing else shows a failure"},
    [FOLLOWS_ERROR] = {0, "an earlier error may have caused it"},
    [FOLLOWS_WRAPPER] = {-10, "it comes after the failure was announced"},
    [IS_SUMMARY] = {-16, "it only sums up what was said before"},
    [BESIDE_FAILED_TEST] = {-12, "tests ran here, and they print errors on purpose"},
    [IN_LATER_STEP] = {-8, "an earlier step had failed already"},
    [FAR_FROM_FAILURE] = {-8, "the build went on long after it"},
    [IN_FAILED_STEP] = {10, "it is in the step that failed"},
    [BEFORE_SILENT_STEP] = {20, "the next step failed without a word, as one that checks a result does"},
    [POINTED_TO] = {14, "a wrapper points to it"},
    [RIGHT_BEFORE_FAILURE] = {14, "the failure is announced right after it"},
    [NEAR_FAILURE] = {8, "the failure is announced soon after it"},
};

/* Distances in lines, and the difference in score within which the earlier of two messages wins. */
enum { RIGHT_BEFORE = 6, NEAR = 40, FAR = 150, POINTING_REACH = 400, CLUSTER_GAP = 8, RETRY_REACH = 2, TOLERANCE = 10 };

enum { ENOUGH_PROGRESS = 8 }; /* lines of progress after an error that show that it stopped nothing */

enum { DETAIL_WEIGHT = 38 }; /* the weight of a guess with a label, or with a position and a reason */

static void add_evidence(dj_message *message, evidence found) {
    message->evidence |= 1U << found;
    message->score += evidence_table[found].points;
}

static bool has(const dj_message *message, evidence found) {
    return message->evidence >> found & 1;
}

bool dj_is_discounted(const dj_message *message) {
    return (message->evidence & ((1U << FOLLOWS_ERROR) - 1)) != 0;
}

static bool is_candidate(const dj_message *message) {
    return message->role >= DJ_RULE_CAUSE && !message->is_merged;
}

static bool is_sure(const dj_message *message) {
    return message->weight >= DJ_WEIGHT_SURE;
}

static int64_t distance(const dj_chunk *chunk, const dj_message *from, const dj_message *to) {
    return dj_chunk_line_number(chunk, to->first) - dj_chunk_line_number(chunk, from[from->grouped].last);
}

static void weigh_steps(dj_chunk *chunk) {
    const dj_step *first_failed = NULL;
    uint32_t section = 0;
    for (size_t i = 0; i < chunk->message_count; i++) {
        dj_message *message = &chunk->messages[i];
        const dj_step *step = message->step;
        first_failed = !first_failed && step->state == DJ_STEP_FAILED ? step : first_failed;
        message->section = section;
        message->score = message->weight;
        section += message->role == DJ_RULE_WRAPPER;
        if (step->state == DJ_STEP_FAILED) {
            add_evidence(message, IN_FAILED_STEP);
        } else if (step->state == DJ_STEP_PASSED || chunk->failed_steps) {
            bool is_ruled_out = step->state == DJ_STEP_PASSED && chunk->failed_step_explains;
            add_evidence(message, chunk->ci_passed ? IN_PASSED_JOB
                                  : is_ruled_out   ? IN_PASSED_STEP
                                                   : OUTSIDE_FAILED_STEP);
        }
        if (step->state == DJ_STEP_FAILED && step != first_failed) {
            add_evidence(message, IN_LATER_STEP);
        }
        if (message->role == DJ_RULE_WRAPPER && !dj_is_discounted(message)) {
            chunk->shows_failure = true;
            chunk->shows_success = false;
        }
        chunk->shows_success |= message->role == DJ_RULE_SUCCESS;
    }
    chunk->shows_failure |= chunk->ci_failed;
}

static void assign_target(dj_chunk *chunk, dj_message *message, const dj_message *wrapper) {
    if (wrapper->target.len && !message->target_wrapper) {
        message->target_wrapper = (uint32_t)(wrapper - chunk->messages) + 1;
        message->target = dj_str_or(message->target, wrapper->target);
    }
}

static void weigh_what_precedes(dj_chunk *chunk) {
    const dj_message *wrapper = NULL; /* the nearest one above */
    const dj_message *pointer = NULL; /* the nearest wrapper that points below, until its output ends */
    for (size_t i = 0; i < chunk->message_count; i++) {
        dj_message *message = &chunk->messages[i];
        if (message->role == DJ_RULE_WRAPPER) {
            wrapper = message;
            bool only_adds = pointer && pointer + 1 == message && !message->target.len;
            pointer = message->points_below ? message : only_adds ? pointer : NULL;
        } else if (is_candidate(message)) {
            if (pointer && pointer->step == message->step && distance(chunk, pointer, message) <= POINTING_REACH) {
                assign_target(chunk, message, pointer);
                if (is_sure(message) || distance(chunk, pointer, message) <= NEAR) {
                    add_evidence(message, POINTED_TO);
                }
            } else if (wrapper && wrapper->step == message->step && !is_sure(message) &&
                       distance(chunk, wrapper, message) <= CLUSTER_GAP) {
                add_evidence(message, FOLLOWS_WRAPPER);
            }
        }
    }
}

static bool shows_progress(dj_chunk *chunk, size_t index) {
    if (!(chunk->marks[index] & DJ_MARK_PROGRESS_CHECKED)) {
        dj_str trimmed = dj_chunk_trimmed(chunk, index);
        bool does = dj_is_progress(trimmed) || dj_is_passing_test(trimmed) || dj_str_starts(trimmed, "[INFO] ");
        chunk->marks[index] |= DJ_MARK_PROGRESS_CHECKED | (does ? DJ_MARK_PROGRESS : 0);
    }
    return chunk->marks[index] & DJ_MARK_PROGRESS;
}

/*
 * Whether the build made progress after the error, which suggests that the error was harmless. Errors of compilers and
 * tests are exempt, because a build often continues after them.
 */
static bool build_continued(dj_chunk *chunk, const dj_message *message, size_t end) {
    size_t progress = 0;
    size_t first = message[message->grouped].last + 1;
    if (message->test.len || message->grouped || (message->file.len && message->opening >= message->first)) {
        return false;
    }
    for (size_t i = first; i < end && i < first + NEAR && progress < ENOUGH_PROGRESS; i++) {
        progress += shows_progress(chunk, i);
    }
    return progress == ENOUGH_PROGRESS;
}

static void weigh_nearness(dj_chunk *chunk, dj_message *message, const dj_message *wrapper) {
    size_t end = wrapper ? wrapper->first : message->step->last;
    int64_t lines = dj_chunk_line_number(chunk, end) - dj_chunk_line_number(chunk, message[message->grouped].last);
    if (wrapper && !wrapper->points_below && lines <= POINTING_REACH) {
        assign_target(chunk, message, wrapper);
    }
    if (has(message, POINTED_TO) || (message->weight < DJ_WEIGHT_FAILURE_WORD && wrapper != message + 1)) {
        return;
    }
    if (is_sure(message) && wrapper && build_continued(chunk, message, end)) {
        add_evidence(message, BUILD_CONTINUED);
    } else if (is_sure(message) && wrapper && (message->weight >= DJ_WEIGHT_DEFAULT || lines <= NEAR)) {
        add_evidence(message, POINTED_TO);
    } else if (lines > FAR) {
        add_evidence(message, FAR_FROM_FAILURE);
    } else if (lines <= NEAR && (wrapper || (chunk->shows_failure && message->step->state != DJ_STEP_PASSED))) {
        add_evidence(message, lines <= RIGHT_BEFORE ? RIGHT_BEFORE_FAILURE : NEAR_FAILURE);
    }
}

static void weigh_what_follows(dj_chunk *chunk) {
    const dj_message *wrapper = NULL;
    const dj_message *verdict = NULL; /* the nearest wrapper or success */
    for (size_t i = chunk->message_count; i-- > 0;) {
        dj_message *message = &chunk->messages[i];
        wrapper = wrapper && wrapper->step == message->step ? wrapper : NULL;
        verdict = verdict && verdict->step == message->step ? verdict : NULL;
        if (message->role == DJ_RULE_WRAPPER || message->role == DJ_RULE_SUCCESS) {
            wrapper = message->role == DJ_RULE_WRAPPER ? message : wrapper;
            verdict = message;
        } else if (is_candidate(message)) {
            if (verdict && verdict->role == DJ_RULE_SUCCESS && !has(message, POINTED_TO) && !chunk->is_report) {
                bool is_final = !wrapper && !chunk->ci_failed && (!chunk->shows_failure || !message->test.len);
                if (is_final || message->weight < DJ_WEIGHT_FATAL) {
                    add_evidence(message, is_final ? BEFORE_FINAL_SUCCESS : BEFORE_SUCCESS);
                }
            }
            weigh_nearness(chunk, message, wrapper);
        }
    }
}

/* Whether the message is a sentence by the author of a report, and not output that they pasted. */
static bool is_written_by_reporter(dj_chunk *chunk, const dj_message *message) {
    dj_str trimmed = dj_chunk_trimmed(chunk, message->first);
    if (chunk->lines.items[message->first].flags & DJ_LINE_FENCED || (chunk->ci_failed && !chunk->is_report)) {
        return false;
    }
    bool is_bare =
        message->is_guess && !message->file.len && !dj_str_has(trimmed, ": ") && message->at == message->first;
    return (chunk->is_report && is_bare && !has(message, POINTED_TO) && !has(message, RIGHT_BEFORE_FAILURE)) ||
           ((chunk->is_report || message->is_guess) && dj_is_personal(trimmed));
}

static bool is_retried(dj_chunk *chunk, const dj_message *message) {
    bool found = !message->test.len && dj_is_retry(dj_chunk_trimmed(chunk, message->first));
    for (size_t i = 1; !found && i <= (message->test.len ? 1 : RETRY_REACH); i++) {
        found = dj_is_retry(dj_chunk_trimmed(chunk, message->last + i));
    }
    return found;
}

static void weigh_wording(dj_chunk *chunk, dj_message *message) {
    const dj_line_view *view = dj_chunk_view(chunk, message->first);
    if (message->role == DJ_RULE_CONSEQUENCE) {
        add_evidence(message, IS_CONSEQUENCE);
    }
    bool ends_log = !chunk->is_report && !chunk->shows_success && message->last + 1 == chunk->lines.count;
    if (message->is_guess && !chunk->shows_failure && !ends_log) {
        add_evidence(message, UNCONFIRMED);
    }
    if (dj_baseline_has(chunk->options->baseline, dj_chunk_trimmed(chunk, message->at)) &&
        dj_baseline_has(chunk->options->baseline, view->trimmed)) {
        add_evidence(message, IN_BASELINE);
    }
    if (message->score < DJ_SCORE_MIN) {
        return;
    }
    if ((!message->file.len || message->is_guess) && is_retried(chunk, message)) {
        add_evidence(message, RETRIED);
    }
    if (message->test.len) {
        return;
    }
    bool matched_line_start = message->opening < message->first || dj_matched_line_start(message);
    if (!matched_line_start && !view->bare.is_error && (view->bare.is_warning || dj_is_warning(view->trimmed))) {
        add_evidence(message, IS_WARNING);
    }
    if (is_written_by_reporter(chunk, message)) {
        add_evidence(message, IN_PROSE);
    }
}

/* BuildKit runs stages in parallel. Messages outside the stage that it blames are discounted. */
static void weigh_stages(dj_chunk *chunk) {
    int64_t failed = 0;
    for (size_t i = chunk->message_count; i-- > 0;) {
        dj_message *message = &chunk->messages[i];
        const dj_bare_line *line = &dj_chunk_view(chunk, message->first)->bare;
        failed = line->ends_stage ? line->stage : failed;
        if (failed && line->stage && line->stage != failed && !dj_is_discounted(message)) {
            add_evidence(message, IN_OTHER_STAGE);
        }
    }
}

static void weigh_test_output(dj_chunk *chunk) {
    for (size_t start = 0, end = 0; start < chunk->message_count; start = end) {
        bool has_failed_test = false;
        for (; end < chunk->message_count && chunk->messages[end].step == chunk->messages[start].step; end++) {
            has_failed_test |= chunk->messages[end].test.len && !dj_is_discounted(&chunk->messages[end]);
        }
        for (size_t i = start; has_failed_test && i < end; i++) {
            if (!chunk->messages[i].test.len && chunk->messages[i].weight < DJ_WEIGHT_FATAL) {
                add_evidence(&chunk->messages[i], BESIDE_FAILED_TEST);
            }
        }
    }
}

/* Lowers a closing summary that names what failed, if an earlier message said why. */
static void weigh_summaries(dj_chunk *chunk) {
    const dj_message *detail = NULL;
    for (size_t i = 0; i < chunk->message_count; i++) {
        dj_message *message = &chunk->messages[i];
        bool is_near_failure = has(message, RIGHT_BEFORE_FAILURE) || has(message, NEAR_FAILURE);
        if (!is_candidate(message) || dj_is_discounted(message)) {
            continue;
        }
        if (detail && detail->step == message->step && is_near_failure &&
            (message->lacks_reason || message->weight < DJ_WEIGHT_FAILURE_WORD)) {
            add_evidence(message, IS_SUMMARY);
        }
        detail = message->weight >= DETAIL_WEIGHT ? message : detail;
    }
}

static void weigh_silent_steps(dj_chunk *chunk) {
    for (size_t i = 1; i < chunk->message_count; i++) {
        const dj_message *verdict = &chunk->messages[i];
        if (chunk->marks[verdict->first] & DJ_MARK_FAILED && verdict[-1].step + 1 == verdict->step) {
            for (size_t j = i; j-- > 0 && chunk->messages[j].step + 1 == verdict->step;) {
                if (has(&chunk->messages[j], OUTSIDE_FAILED_STEP)) {
                    add_evidence(&chunk->messages[j], BEFORE_SILENT_STEP);
                }
            }
        }
    }
}

static void rank_below(dj_message *message, const dj_message *earlier) {
    if (earlier && earlier->step == message->step && earlier->score >= message->score - TOLERANCE) {
        add_evidence(message, FOLLOWS_ERROR);
        message->score = message->score < earlier->score ? message->score : earlier->score;
    }
}

/*
 * Among errors with similar scores, prefers the first, which usually caused the rest. A sure error outranks the later
 * ones of its step, and a guess only those that follow closely.
 */
static void prefer_first(dj_chunk *chunk) {
    const dj_message *sure = NULL;
    const dj_message *close = NULL;
    const dj_message *previous = NULL;
    for (size_t i = 0; i < chunk->message_count; i++) {
        dj_message *message = &chunk->messages[i];
        if (!is_candidate(message) || message->score < DJ_SCORE_MIN) {
            continue;
        }
        close = previous && distance(chunk, previous, message) <= CLUSTER_GAP ? close : NULL;
        rank_below(message, sure);
        if (!is_sure(message)) {
            rank_below(message, close);
        }
        if (!has(message, FOLLOWS_ERROR)) {
            close = message;
            sure = is_sure(message) && !dj_is_discounted(message) ? message : sure;
        }
        previous = message;
    }
}

void dj_rank(dj_chunk *chunk) {
    if (dj_chunk_check(chunk) != DJ_OK) {
        chunk->message_count = 0;
    }
    weigh_steps(chunk);
    weigh_what_precedes(chunk);
    weigh_what_follows(chunk);
    for (size_t i = 0; i < chunk->message_count; i++) {
        if (is_candidate(&chunk->messages[i])) {
            weigh_wording(chunk, &chunk->messages[i]);
        }
    }
    weigh_stages(chunk);
    weigh_test_output(chunk);
    weigh_summaries(chunk);
    weigh_silent_steps(chunk);
    prefer_first(chunk);
}

void dj_rank_explain(const dj_message *message, dj_arena *arena, dj_strs *phrases) {
    const char *origin = message->is_guess ? "its wording sounds like an error"
                         : message->rule   ? "a rule knows the message"
                                           : "it has the shape of a tool's error";
    DJ_PUSH(arena, phrases, dj_arena_printf(arena, "%s (%d)", origin, message->weight));
    for (evidence found = 0; found < EVIDENCE_COUNT; found++) {
        if (has(message, found)) {
            DJ_PUSH(arena, phrases,
                    evidence_table[found].points
                        ? dj_arena_printf(arena, "%s (%+d)", evidence_table[found].phrase, evidence_table[found].points)
                        : dj_str_of(evidence_table[found].phrase));
        }
    }
}

dj_str dj_rank_rejection_reason(const dj_message *message, dj_arena *arena) {
    if (message->role == DJ_RULE_WRAPPER) {
        return DJ_STR("a wrapper: it says that something failed, not why");
    }
    if (message->role == DJ_RULE_NOISE) {
        return dj_arena_printf(arena, "noise, by rule %.*s", DJ_FMT(message->rule->id));
    }
    if (message->is_merged) {
        return DJ_STR("another message tells of the same failure");
    }
    for (evidence found = 0; found < IN_FAILED_STEP; found++) {
        if (has(message, found)) {
            return dj_str_of(evidence_table[found].phrase);
        }
    }
    return DJ_STR("weaker than the causes listed, or a repeat of one");
}
