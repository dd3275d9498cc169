/* The address to listen on, and the names by which requests call the server. */
#ifndef DJ_SERVER_HOSTS_H
#define DJ_SERVER_HOSTS_H

#include "base/str.h"
#include "os/sockets.h"

typedef enum {
    DJ_HOST_NAME,    /* a DNS name, which its owner can point at any address */
    DJ_HOST_IP,      /* an IP address */
    DJ_HOST_LOOPBACK /* localhost, or a loopback address */
} dj_host_type;

/* The host of HOST, HOST:PORT or [HOST]:PORT, without brackets. Empty if the text is none of these. */
dj_str dj_host_of(dj_str authority);
dj_host_type dj_host_classify(dj_str host);

/* From HOST:PORT or [HOST]:PORT. */
dj_status dj_listen_address_resolve(const char *text, dj_endpoint *address, dj_error *error);

#endif
