#include "text/special_bytes.h"

#include "base/lanes.h"

static void mark_stops_portable(const char *text, size_t blocks, uint64_t *stops) {
    for (const uint64_t *end = stops + blocks; stops < end; stops++) {
        *stops = 0;
        for (size_t i = 0; i < DJ_SCAN_BLOCK; i += DJ_LANES, text += DJ_LANES) {
            dj_lanes c = dj_lanes_at(text);
            dj_lanes next = dj_lanes_at(text + 1);
            dj_lanes is_unusual = (c >= (signed char)0xC0) & (c < ' ') & (c != '\t');
            dj_lanes may_be_code = ((next >= '0') & (next <= '9')) | (next == 'K') | (next == 'm') | (next == 'n');
            *stops |= (uint64_t)dj_lanes_bits(is_unusual | (((c == '[') | (c == '\\')) & may_be_code)) << i;
        }
    }
}

static size_t count_breaks_portable(const char *text, size_t blocks) {
    size_t count = 0;
    for (; blocks; blocks--) {
        uint8_t in_block = 0; /* a byte, which lets the compiler compare many at once */
        for (const char *end = text + DJ_SCAN_BLOCK; text < end; text++) {
            in_block +=
                (text[0] == '\n') | ((text[0] == '\r') & (text[1] != '\n')) | ((text[0] == '\\') & (text[1] == 'n'));
        }
        count += in_block;
    }
    return count;
}

const dj_scanner *dj_scanner_portable(void) {
    static const dj_scanner scanner = {mark_stops_portable, count_breaks_portable};
    return &scanner;
}

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

typedef signed char wide_lanes __attribute__((vector_size(32)));

AVX2 static wide_lanes wide_at(const char *text) {
    return (wide_lanes)_mm256_loadu_si256((const __m256i *)text);
}

AVX2 static uint32_t stops_at(const char *text) {
    /* No two of these have the same low four bits, so one shuffle finds them all. */
    const __m128i followers = _mm_setr_epi8('0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 0, 'K', 0, 'm', 'n', 0);
    wide_lanes c = wide_at(text);
    wide_lanes next = wide_at(text + 1);
    wide_lanes is_unusual = (c >= (signed char)0xC0) & (c < ' ') & (c != '\t');
    wide_lanes may_be_code =
        (wide_lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(followers), (__m256i)next) == next;
    return (uint32_t)_mm256_movemask_epi8((__m256i)(is_unusual | (((c == '[') | (c == '\\')) & may_be_code)));
}

AVX2 static void mark_stops_avx2(const char *text, size_t blocks, uint64_t *stops) {
    for (size_t i = 0; i < blocks; i++, text += DJ_SCAN_BLOCK) {
        stops[i] = stops_at(text) | (uint64_t)stops_at(text + sizeof(wide_lanes)) << sizeof(wide_lanes);
    }
}

AVX2 static size_t count_breaks_avx2(const char *text, size_t blocks) {
    size_t count = 0;
    for (const char *end = text + blocks * DJ_SCAN_BLOCK; text < end; text += sizeof(wide_lanes)) {
        wide_lanes c = wide_at(text);
        wide_lanes next = wide_at(text + 1);
        wide_lanes breaks = (c == '\n') | ((c == '\r') & (next != '\n')) | ((c == '\\') & (next == 'n'));
        count += (size_t)__builtin_popcount((unsigned)_mm256_movemask_epi8((__m256i)breaks));
    }
    return count;
}
#endif

const dj_scanner *dj_scanner_best(void) {
#if defined(__x86_64__)
    static const dj_scanner avx2 = {mark_stops_avx2, count_breaks_avx2};
    if (__builtin_cpu_supports("avx2")) {
        return &avx2;
    }
#endif
    return dj_scanner_portable();
}
