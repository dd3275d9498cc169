#include "text/libuchardet.h"

DJ_DEFINE_LIBRARY(dj_uchardet, DJ_UCHARDET_FUNCTIONS, "libuchardet.so.0")
