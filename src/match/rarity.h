/* How rare a word is, and so how much it means that two texts share it. */
#ifndef DJ_MATCH_RARITY_H
#define DJ_MATCH_RARITY_H

#include "match/search_terms.h"

/* The frequency of a very common word, such as "error". */
#define DJ_COMMON_SHARE 0.3

/* The share of all build reports that probably hold this word, judged from the word alone. */
double dj_expected_share(const dj_word *word);
/*
 * An inverse document frequency, for a word that `reports` of `total` hold. A small database leans on the expected
 * share. At any size, an ordinary word that one report holds has a rarity of 1.
 */
double dj_rarity(double expected_share, int64_t reports, int64_t total);

#endif
