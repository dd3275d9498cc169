#include "match/similarity.h"

#include <math.h>

#include "match/rarity.h"

/* The weights were fitted on about 1,100 duplicates in two trackers, then rounded. */

/* The weight of a word by where it stands in the input. */
static const double STRESS[] = {
    [DJ_ZONE_TITLE] = 4.5, [DJ_ZONE_ERROR] = 1.25, [DJ_ZONE_OPENING] = 0.6, [DJ_ZONE_BODY] = 0.15};
static const double FULL_BODY = 250;    /* in words; capped so that a long paste cannot outweigh the title */
static const double RARITY_POWER = 1.5; /* between BM25's 1 and the cosine's 2 */
static const double PAIR_SHARE = 0.45;  /* word order says nearly as much as the words do */

/* The weight of a word by where it stands in the report. The body or comments of a typical thread give 1. */
static const double PRESENCE[] = {[DJ_ZONE_TITLE] = 2, [DJ_ZONE_ERROR] = 0.5, [DJ_ZONE_OPENING] = 0.8};
static const double HALF_PRESENCE = 0.8; /* earns half of a term's weight */
static const double TYPICAL_WORDS = 220;
static const double SHORTEST_LENGTH = 0.25; /* keeps very short reports from scoring too high */
static const double COMMENT_LENGTH = 0.2;   /* mild, because an original often has many comments */
static const double TITLE_BONUS = 1.4;
static const double SOLVED_FACTOR = 1.3;

/* Nearly all originals that rank in the first five pass this; the best report of an unrelated tracker seldom does. */
static const double WEAKEST = 0.18;
static const double SCORE_SLOPE = 2; /* puts a typical duplicate near 0.6 and a copy near 0.9 */

enum {
    LOG_SIZE = 2048,  /* an untitled text with a cause is taken for a log past this size */
    LOG_WINDOW = 512, /* bytes of it that are kept, from the cause on */
    CAUSE_PREFIX = 40,
    NAMED_WORDS = 5,
    NAMED_WORD_LIMIT = 60,
};

static uint64_t pair_key(size_t first, size_t second) {
    return (uint64_t)1 << 63 | (uint64_t)first << 32 | second;
}

/* The index of the term, which is added if it is new. DJ_ABSENT when out of memory. */
static size_t intern(dj_similarity *similarity, dj_arena *arena, uint64_t key) {
    int64_t *position = dj_map_put(&similarity->positions, key);
    if (position && similarity->positions.count > similarity->terms.count) {
        *position = (int64_t)similarity->terms.count;
        DJ_PUSH(arena, &similarity->terms, (dj_similarity_term){.key = key});
    }
    arena->failed |= !position;
    return position && !arena->failed ? (size_t)*position : DJ_ABSENT;
}

static void add_zone(dj_similarity *similarity, dj_arena *arena, dj_zone zone, dj_str text) {
    size_t previous = DJ_ABSENT;
    for (dj_word word; dj_word_next(&text, &word);) {
        size_t index = intern(similarity, arena, dj_word_key(&word));
        if (index == DJ_ABSENT) {
            return;
        }
        dj_similarity_term *term = &similarity->terms.items[index];
        if (!term->word.len) {
            term->word = dj_arena_copy(arena, dj_word_text(&word));
            term->source = word.source;
            term->expected_share = dj_expected_share(&word);
        }
        term->in_query[zone]++;
        size_t pair = previous == DJ_ABSENT ? DJ_ABSENT : intern(similarity, arena, pair_key(previous, index));
        if (pair != DJ_ABSENT) {
            term = &similarity->terms.items[pair];
            term->first = previous;
            term->second = index;
            term->in_query[zone]++;
        }
        previous = index;
    }
}

/* Most of a log is what every build of its project prints, so only the lines around the cause are used. */
static dj_document_text narrowed(dj_document_text text) {
    if (text.title.len || !text.causes.len || text.body.len <= LOG_SIZE) {
        return text;
    }
    dj_str causes = text.causes;
    dj_str line = {0};
    dj_str_next_line(&causes, &line);
    size_t at = dj_str_find(text.body, dj_str_clip(dj_str_trim(line), CAUSE_PREFIX));
    text.body = at == DJ_ABSENT ? text.causes : dj_str_clip(dj_str_from(text.body, at), LOG_WINDOW);
    return text;
}

void dj_similarity_init(dj_similarity *similarity, dj_arena *arena, const dj_document_text *text) {
    *similarity = (dj_similarity){0};
    dj_document_text telling = narrowed(*text);
    dj_zones zones = dj_zones_of(arena, &telling);
    for (dj_zone zone = 0; zone < DJ_ZONE_COMMENTS && !arena->failed; zone++) {
        add_zone(similarity, arena, zone, zones.text[zone]);
    }
}

void dj_similarity_free(dj_similarity *similarity) {
    dj_map_free(&similarity->positions);
}

static bool is_pair(const dj_similarity_term *term) {
    return !term->word.len;
}

static double body_count(const dj_similarity_term *term) {
    return fmin(term->in_query[DJ_ZONE_BODY], 2); /* a stack trace repeats its namespaces without saying more */
}

static double stress_of(const dj_similarity_term *term, double body_total) {
    double stress = STRESS[DJ_ZONE_BODY] * body_count(term) * fmin(1, FULL_BODY / (body_total + 1));
    for (dj_zone zone = 0; zone < DJ_ZONE_BODY; zone++) {
        stress += STRESS[zone] * term->in_query[zone];
    }
    return stress;
}

void dj_similarity_weigh(dj_similarity *similarity, int64_t total) {
    dj_similarity_term *terms = similarity->terms.items;
    double body_totals[2] = {0}; /* of words, and of pairs */
    double weight_totals[2] = {0};
    for (size_t i = 0; i < similarity->terms.count; i++) {
        body_totals[is_pair(&terms[i])] += body_count(&terms[i]);
    }
    for (size_t i = 0; i < similarity->terms.count; i++) {
        dj_similarity_term *term = &terms[i];
        bool pair = is_pair(term);
        /* Pairs have no statistics, so their rarity is a guess from their words, and counts for less. */
        term->rarity = pair ? (terms[term->first].rarity + terms[term->second].rarity) / 2
                            : dj_rarity(term->expected_share, term->reports, total);
        term->weight = stress_of(term, body_totals[pair]) * pow(term->rarity, pair ? RARITY_POWER / 2 : RARITY_POWER);
        weight_totals[pair] += term->weight;
    }
    double pair_share = weight_totals[1] > 0 ? PAIR_SHARE : 0;
    for (size_t i = 0; i < similarity->terms.count; i++) {
        bool pair = is_pair(&terms[i]);
        terms[i].weight *= (pair ? pair_share : 1 - pair_share) / fmax(weight_totals[pair], 1e-9);
    }
}

/* Gives the number of words in the zone. */
static size_t count_zone(dj_similarity *similarity, dj_zone zone, dj_str text) {
    size_t words = 0;
    const int64_t *previous = NULL;
    for (dj_word word; dj_word_next(&text, &word); words++) {
        const int64_t *index = dj_map_get(&similarity->positions, dj_word_key(&word));
        const int64_t *pair =
            index && previous ? dj_map_get(&similarity->positions, pair_key((size_t)*previous, (size_t)*index)) : NULL;
        if (index) {
            similarity->terms.items[*index].in_report[zone]++;
        }
        if (pair) {
            similarity->terms.items[*pair].in_report[zone]++;
        }
        previous = index;
    }
    return words;
}

/* The share of the input's weight that the report holds. As in BM25, repeats add less and less. */
static double shared_weight(const dj_similarity *similarity, const double *words) {
    double length = SHORTEST_LENGTH + (words[DJ_ZONE_BODY] + COMMENT_LENGTH * words[DJ_ZONE_COMMENTS]) / TYPICAL_WORDS;
    double shared = 0;
    for (size_t i = 0; i < similarity->terms.count; i++) {
        const dj_similarity_term *term = &similarity->terms.items[i];
        double presence = (term->in_report[DJ_ZONE_BODY] + term->in_report[DJ_ZONE_COMMENTS]) / length;
        for (dj_zone zone = 0; zone < DJ_ZONE_BODY; zone++) {
            presence += PRESENCE[zone] * term->in_report[zone];
        }
        shared += term->weight * presence / (presence + HALF_PRESENCE);
    }
    return shared;
}

/* A bonus if the input holds the words of the report's title, since that report is about the same thing. */
static double title_factor(const dj_similarity *similarity, double title_words) {
    double rarity = 0;
    for (size_t i = 0; i < similarity->terms.count; i++) {
        const dj_similarity_term *term = &similarity->terms.items[i];
        rarity += is_pair(term) ? 0 : term->rarity * term->in_report[DJ_ZONE_TITLE];
    }
    return 1 + TITLE_BONUS * rarity / (title_words + 2); /* +2 lowers the bonus of one-word titles */
}

static bool is_telling_and_shared(const dj_similarity_term *term) {
    const unsigned *in = term->in_report;
    return !is_pair(term) && term->expected_share < DJ_COMMON_SHARE &&
           (in[DJ_ZONE_TITLE] || in[DJ_ZONE_ERROR] || in[DJ_ZONE_BODY] || in[DJ_ZONE_COMMENTS]);
}

/* An input of only common words, such as "make: *** [all] Error 1", must not score high against anything. */
static double evidence_factor(const dj_similarity *similarity) {
    double rarity = 0;
    for (size_t i = 0; i < similarity->terms.count; i++) {
        rarity += is_telling_and_shared(&similarity->terms.items[i]) ? similarity->terms.items[i].rarity : 0;
    }
    return fmin(1, rarity);
}

double dj_similarity_compare(dj_similarity *similarity, dj_arena *scratch, const dj_document_text *report,
                             bool solved) {
    for (size_t i = 0; i < similarity->terms.count; i++) {
        memset(similarity->terms.items[i].in_report, 0, sizeof similarity->terms.items[i].in_report);
    }
    dj_zones zones = dj_zones_of(scratch, report);
    double words[DJ_ZONE_COUNT];
    for (dj_zone zone = 0; zone < DJ_ZONE_COUNT; zone++) {
        words[zone] = (double)count_zone(similarity, zone, zones.text[zone]);
    }
    double likeness =
        shared_weight(similarity, words) * title_factor(similarity, words[DJ_ZONE_TITLE]) * evidence_factor(similarity);
    return likeness < WEAKEST ? 0 : 1 - exp(-SCORE_SLOPE * likeness * (solved ? SOLVED_FACTOR : 1));
}

/* The share of the input's zone that the report holds in the same zone. */
static double zone_overlap(const dj_similarity *similarity, dj_zone zone) {
    double all = 0;
    double shared = 0;
    for (size_t i = 0; i < similarity->terms.count; i++) {
        const dj_similarity_term *term = &similarity->terms.items[i];
        if (!is_pair(term) && term->in_query[zone]) {
            all += term->rarity;
            shared += term->in_report[zone] ? term->rarity : 0;
        }
    }
    return all > 0 ? shared / all : 0;
}

static bool outweighs(const dj_similarity_term *term, const dj_similarity_term *other) {
    return term->weight > other->weight || (term->weight == other->weight && term < other);
}

static dj_str name_shared_words(const dj_similarity *similarity, dj_arena *arena) {
    dj_buf phrase = {0};
    const dj_similarity_term *last = NULL;
    for (size_t named = 0; named < NAMED_WORDS; named++) {
        const dj_similarity_term *best = NULL;
        for (size_t i = 0; i < similarity->terms.count; i++) {
            const dj_similarity_term *term = &similarity->terms.items[i];
            if (is_telling_and_shared(term) && (!last || outweighs(last, term)) && (!best || outweighs(term, best))) {
                best = term;
            }
        }
        if (!best) {
            break;
        }
        dj_buf_puts(&phrase, last ? ", " : "shared words: ");
        dj_buf_add(&phrase, dj_str_clip(best->source, NAMED_WORD_LIMIT));
        last = best;
    }
    return dj_arena_take(arena, &phrase);
}

dj_strs dj_similarity_explain(const dj_similarity *similarity, dj_arena *arena) {
    dj_strs why = {0};
    if (zone_overlap(similarity, DJ_ZONE_ERROR) >= 0.5) {
        DJ_PUSH(arena, &why, DJ_STR("similar error message"));
    }
    if (zone_overlap(similarity, DJ_ZONE_TITLE) >= 0.5) {
        DJ_PUSH(arena, &why, DJ_STR("similar title"));
    }
    DJ_PUSH(arena, &why, name_shared_words(similarity, arena));
    return why;
}
