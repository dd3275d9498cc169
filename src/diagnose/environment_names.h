/* The tools and operating systems that a log may name, as the build writes data/diagnose/versions.json out. */
#ifndef DJ_DIAGNOSE_ENVIRONMENT_NAMES_H
#define DJ_DIAGNOSE_ENVIRONMENT_NAMES_H

#include "base/str.h"

enum { DJ_MAX_ENVIRONMENT_NAMES = 64, DJ_ENVIRONMENT_FILTER_SIZE = 4093 };

typedef enum {
    DJ_VERSION_DOTTED, /* needs a dot: "Python 3.12", and not "python3" */
    DJ_VERSION_MAJOR,  /* one number is enough: "GCC 12" */
    DJ_VERSION_YEAR,   /* "Visual Studio 2022" */
    DJ_VERSION_NONE,   /* an operating system */
} dj_version_form;

typedef struct {
    char name[24];
    dj_version_form form;
    uint8_t parts; /* how many numbers of a version tell releases apart: 1 or 2 */
} dj_environment_name;

/* How logs and people spell a name, in any letter case. */
typedef struct {
    char text[16];
    char only_after[24]; /* for a word with other meanings: "c++" is GCC only after "include/" */
    uint8_t name;        /* an index into dj_environment_names */
    bool is_home_folder; /* it counts only in a path, as /home does for Linux */
} dj_environment_word;

extern const dj_environment_name dj_environment_names[];
extern const uint32_t dj_environment_name_count;
extern const dj_environment_word dj_environment_words[];
extern const uint32_t dj_environment_word_count;
/* The index of the system that a path such as C:\src implies. */
extern const uint32_t dj_drive_letter_system;
/* True in the slot of each known word, so that one look-up rules out most others. */
extern const bool dj_environment_filter[DJ_ENVIRONMENT_FILTER_SIZE];

/* The word has two bytes or more. */
static inline size_t dj_environment_filter_slot(dj_str word) {
    size_t mixed =
        (((word.ptr[0] & 31U) * 31 + (word.ptr[1] & 31U)) * 31 + (word.ptr[word.len - 1] & 31U)) * 31 + word.len;
    return mixed % DJ_ENVIRONMENT_FILTER_SIZE;
}

#endif
