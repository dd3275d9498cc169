/* SIMD on sixteen bytes ("lanes") at once, with the vector instructions that every target processor has. */
#ifndef DJ_BASE_LANES_H
#define DJ_BASE_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { DJ_LANES = 16 };

/* A comparison gives -1 in each lane where it holds. */
typedef signed char dj_lanes __attribute__((vector_size(DJ_LANES)));

static inline dj_lanes dj_lanes_at(const char *bytes) {
    dj_lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/* Eight bytes as a number whose lowest byte is the first. */
static inline uint64_t dj_eight_at(const void *bytes) {
    uint64_t eight = 0;
    memcpy(&eight, bytes, sizeof eight);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    eight = __builtin_bswap64(eight);
#endif
    return eight;
}

static inline unsigned dj_lanes_bits_portable(dj_lanes lanes) {
    const uint64_t signs = 0x8080808080808080U;
    const uint64_t gathers_signs = 0x0002040810204081U; /* into the top byte of a product */
    const char *bytes = (const char *)&lanes;
    return (unsigned)((dj_eight_at(bytes) & signs) * gathers_signs >> 56 |
                      (dj_eight_at(bytes + 8) & signs) * gathers_signs >> 56 << 8);
}

/* Bit N says whether lane N is negative. */
static inline unsigned dj_lanes_bits(dj_lanes lanes) {
#if defined(__SSE2__)
    return (unsigned)_mm_movemask_epi8((__m128i)lanes);
#else
    return dj_lanes_bits_portable(lanes);
#endif
}

#endif
