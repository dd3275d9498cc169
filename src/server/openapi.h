/* The API's description, written from the tables in src/params and the answers' schemas in schemas.json. */
#ifndef DJ_SERVER_OPENAPI_H
#define DJ_SERVER_OPENAPI_H

#include "base/json.h"

dj_status dj_openapi_describe(cJSON **description, dj_error *error);

#endif
