#include "server/libmicrohttpd.h"

DJ_DEFINE_LIBRARY(dj_mhd, DJ_MHD_FUNCTIONS, "libmicrohttpd.so.12")
