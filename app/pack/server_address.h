/* The address of the `brio serve` that a pack's online boards are on. */
#ifndef APP_PACK_SERVER_ADDRESS_H
#define APP_PACK_SERVER_ADDRESS_H

#include <brio/scene.h>

#define OWN_SERVER "./" /* in place of an address: the one that the page came from */

typedef struct server_address {
    char text[BRIO_MAX_LINK + 2]; /* with its scheme and host in small letters, and a closing slash */
    size_t origin_length;         /* up to the slash after the host and port */
} server_address;

/* It has no character that means something in HTML or in a content security policy. On failure the message is the rule
 * that completes "it must be". */
brio_result server_address_read(const char *text, server_address *out, brio_error *error);

#endif
