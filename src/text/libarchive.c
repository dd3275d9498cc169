#include "text/libarchive.h"

DJ_DEFINE_LIBRARY(dj_archive, DJ_ARCHIVE_FUNCTIONS, "libarchive.so.13")
