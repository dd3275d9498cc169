#include "match/rarity.h"

#include <math.h>

static const double ORDINARY_SHARE = 0.02;
static const double SYMBOL_SHARE = 0.002;
/* A word's expected frequency weighs as much as this many stored reports. */
static const double PRIOR_REPORTS = 30;
/* Rarity is capped, or in a large database the words that no report holds would outweigh all others. */
static const double SMALLEST_SHARE = 1e-4;

/* Words of any English text or build log, as dj_word_next gives them. */
static const char COMMON_WORDS[] =
    " about access actual add after all also and any app are been befor behavior bin bug build but call can cannot cod"
    " command compil could creat current debug describ did directory doe doesn don enter error exit expect fail failur"
    " fatal fil fin find finish fix follow for found from function get got had has hav hello help her hom how http"
    " includ info install into isn issu its just last leav lib lik lin local log main mak messag mor nam need new non"
    " not now okay one only other out output pass path pleas problem process project recip redact releas reproduc"
    " result return run sam see seem set should som sourc src start statu status step stop such sur system target"
    " terminat test than thank that the them then ther they this tim tmp too try typ use used user using usr version"
    " want warn was wasn what when wher which whil why will with without work would you your zero ";

static bool is_common(dj_str word) {
    char padded[DJ_WORD_LIMIT + 2] = " ";
    memcpy(padded + 1, word.ptr, word.len);
    padded[word.len + 1] = ' ';
    return dj_str_find((dj_str){COMMON_WORDS, sizeof COMMON_WORDS - 1}, (dj_str){padded, word.len + 2}) != DJ_ABSENT;
}

double dj_expected_share(const dj_word *word) {
    int64_t number = 0;
    bool small_number = word->len <= 3 && dj_str_to_int(dj_word_text(word), &number);
    if (word->len <= 2 || (word->plain && is_common(dj_word_text(word)))) {
        return DJ_COMMON_SHARE;
    }
    return word->plain || small_number ? ORDINARY_SHARE : SYMBOL_SHARE;
}

static double surprise(double expected_share, int64_t others, int64_t total) {
    double share = ((double)others + PRIOR_REPORTS * expected_share) / ((double)total + PRIOR_REPORTS);
    return -log(fmin(fmax(share, SMALLEST_SHARE), 1));
}

double dj_rarity(double expected_share, int64_t reports, int64_t total) {
    /*
     * Words that no report holds are mostly one machine's paths and hashes, which must not drown the rest. Of any other
     * word's reports one is being compared, and counting that one would make it look common in a small database.
     */
    double own = reports > 0 ? surprise(expected_share, reports - 1, total) : surprise(expected_share, 0, 0);
    return own / surprise(ORDINARY_SHARE, 0, total);
}
