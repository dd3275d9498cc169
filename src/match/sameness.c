#include "match/sameness.h"

enum { LONGEST_SUBJECT = 160 };

double dj_sameness_score(const dj_sameness *evidence) {
    if (evidence->identical) {
        return 1;
    }
    double overlap = evidence->total ? (double)evidence->shared / (double)evidence->total : 0;
    /*
     * All these reports are the same failure, so the score only orders them. Similar words count most, since they tell
     * apart threads that quote one error. Sharing all causes comes next, as a rerun of one broken build does.
     */
    return DJ_LOWEST_SAME_SCORE + 0.09 * evidence->related + 0.06 * overlap + 0.02 * evidence->equal_detail +
           0.02 * evidence->leads_both;
}

dj_str dj_sameness_phrase(dj_arena *arena, dj_str noun, dj_str subject) {
    dj_buf phrase = {0};
    dj_buf_printf(&phrase, "same %.*s", DJ_FMT(noun));
    if (subject.len) {
        dj_buf_printf(&phrase, ": %.*s%s", DJ_FMT(dj_str_clip(subject, LONGEST_SUBJECT)),
                      subject.len > LONGEST_SUBJECT ? "..." : "");
    }
    return dj_arena_take(arena, &phrase);
}
