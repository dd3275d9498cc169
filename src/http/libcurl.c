#include "http/libcurl.h"

DJ_DEFINE_LIBRARY(dj_curl, DJ_CURL_FUNCTIONS, "libcurl.so.4")
