/* How often a client may do something: a bucket of tokens for each. All calls are safe on any thread. */
#ifndef APP_SERVE_RATES_H
#define APP_SERVE_RATES_H

#include <brio/base.h>

typedef struct rate {
    int kind;          /* keeps its buckets apart from another's */
    double burst;      /* tokens in a full bucket */
    double per_second; /* that come back */
} rate;

typedef struct rates rates;

/* `seed` is secret, so that nobody can choose to share another's bucket. NULL if there is no memory. */
rates *rates_create(uint64_t seed);
void rates_destroy(rates *self);

/* If the client has a token, this takes `cost` of them and returns 0; the bucket may go into debt. Otherwise it returns
 * the seconds until there is one. */
double rates_take(rates *self, const rate *limit, uint64_t client, double cost);
/* For a cost that is known only afterwards. */
void rates_charge(rates *self, const rate *limit, uint64_t client, double cost);

/* Requests with a body keep a thread for as long as they upload and wait. Only so many are let in, in all and from one
 * client, so that threads are left for reading. */
#define MAX_POSTS 64
#define MAX_CLIENT_POSTS 16
bool rates_begin_post(rates *self, uint64_t client);
void rates_end_post(rates *self, uint64_t client);

#endif
