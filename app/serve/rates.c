/* A bucket is one number: the time at which it will be full again. They lie in a table of fixed size, by a hash and
 * without their owners, so the memory is bounded and holds no address. Two clients seldom share one. */
#include "serve/rates.h"

#include "native/clock.h"

#include <brio/math.h>

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#define BUCKETS (1 << 18)

struct rates {
    pthread_mutex_t lock;
    uint64_t seed;
    int all_posts;
    uint8_t posts[BUCKETS];
    double full_at[BUCKETS];
};

rates *rates_create(uint64_t seed) {
    rates *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    pthread_mutex_init(&self->lock, NULL);
    self->seed = seed;
    return self;
}

void rates_destroy(rates *self) {
    if (self) pthread_mutex_destroy(&self->lock);
    free(self);
}

static size_t bucket_of(const rates *self, int kind, uint64_t client) {
    return brio_hash(brio_hash(self->seed, (uint64_t)kind), client) % BUCKETS;
}

static double take(rates *self, const rate *limit, uint64_t client, double cost, bool always) {
    const double now = clock_seconds();
    pthread_mutex_lock(&self->lock);
    double *full_at = &self->full_at[bucket_of(self, limit->kind, client)];
    const double wait = fmax(*full_at - now - (limit->burst - 1) / limit->per_second, 0);
    if (wait == 0 || always) *full_at = fmax(*full_at, now) + cost / limit->per_second;
    pthread_mutex_unlock(&self->lock);
    return wait;
}

double rates_take(rates *self, const rate *limit, uint64_t client, double cost) {
    return take(self, limit, client, cost, false);
}

void rates_charge(rates *self, const rate *limit, uint64_t client, double cost) {
    take(self, limit, client, cost, true);
}

bool rates_begin_post(rates *self, uint64_t client) {
    pthread_mutex_lock(&self->lock);
    uint8_t *posts = &self->posts[bucket_of(self, 0, client)];
    const bool has_room = self->all_posts < MAX_POSTS && *posts < MAX_CLIENT_POSTS;
    self->all_posts += has_room;
    *posts += has_room;
    pthread_mutex_unlock(&self->lock);
    return has_room;
}

void rates_end_post(rates *self, uint64_t client) {
    pthread_mutex_lock(&self->lock);
    self->all_posts--;
    self->posts[bucket_of(self, 0, client)]--;
    pthread_mutex_unlock(&self->lock);
}
