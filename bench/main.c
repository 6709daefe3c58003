/* Times Brio's rasteriser beside pixman. The contestants take turns and each keeps its best time, so that whatever else
 * the machine does slows them alike. */
#include "peer.h"
#include "threads.h"
#include "workloads.h"

#include <brio/raster.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FRAME_PIXELS ((size_t)FRAME_WIDTH * FRAME_HEIGHT)
/* The mean over all channels, in 8-bit levels. pixman rounds to 8 bits after each of about ten layers. */
#define MAX_DIFFERENCE 1.5

typedef struct options {
    long rounds;
    brio_simd simd;
    char **keys; /* of the workloads to run; all, if there are none */
    int key_count;
} options;

typedef struct bench {
    long rounds;
    thread_pool *pool;
    brio_raster *one_thread, *two_threads;
    uint32_t *pixels, *peer_pixels;
} bench;

/* In milliseconds. */
typedef struct timings {
    double one_thread, two_threads, peer;
} timings;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static brio_result draw(brio_raster *raster, const brio_draw_list *list, uint32_t *pixels, brio_error *error) {
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = FRAME_WIDTH, .height = FRAME_HEIGHT,
                                                     .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_raster_draw(raster, list, &target, error);
}

static brio_result race(const bench *run, const brio_draw_list *list, const peer *rival, timings *best,
                        brio_error *error) {
    *best = (timings){HUGE_VAL, HUGE_VAL, HUGE_VAL};
    brio_result result = BRIO_OK;
    for (long round = 0; round < run->rounds && result == BRIO_OK; round++) {
        double start = now();
        if (rival) peer_draw(rival);
        double after_peer = now();
        result = draw(run->one_thread, list, run->pixels, error);
        double after_one = now();
        if (result == BRIO_OK) result = draw(run->two_threads, list, run->pixels, error);
        *best = (timings){fmin(best->one_thread, after_one - after_peer), fmin(best->two_threads, now() - after_one),
                          fmin(best->peer, after_peer - start)};
    }
    return result;
}

/* A time means nothing unless both drew the same thing. This simplifies the list. */
static brio_result compare_pictures(const bench *run, brio_draw_list *list, double *difference, brio_error *error) {
    for (size_t i = 0; i < list->count; i++) peer_simplify(&list->quads[i]);
    brio_result result = draw(run->one_thread, list, run->pixels, error);
    if (result != BRIO_OK) return result;
    const uint8_t *ours = (const uint8_t *)run->pixels, *theirs = (const uint8_t *)run->peer_pixels;
    double sum = 0;
    for (size_t i = 0; i < FRAME_PIXELS * 4; i++) sum += abs(ours[i] - theirs[i]);
    *difference = sum / (FRAME_PIXELS * 4);
    if (*difference <= MAX_DIFFERENCE) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_INVALID, "the two pictures differ by %.2f levels on average", *difference);
}

static void print_header(const bench *run) {
    printf("Brio %s (%s) and pixman %s at %dx%d; milliseconds for a frame, the best of %ld\n\n", brio_version(),
           brio_raster_kernel(run->one_thread), peer_version(), FRAME_WIDTH, FRAME_HEIGHT, run->rounds);
    printf("| %-36s |   Brio | pixman |  Ratio | 2 threads | Gain | Difference |\n", "Workload");
    printf("|--------------------------------------|-------:|-------:|-------:|----------:|-----:|-----------:|\n");
}

static void print_row(const workload *load, timings best, double difference) {
    printf("| %-36s | %6.1f |", load->title, best.one_thread);
    if (load->has_peer) {
        printf(" %6.1f | %5.1fx |", best.peer, best.peer / best.one_thread);
    } else {
        printf(" %6s | %6s |", "", "");
    }
    printf(" %9.1f | %3.1fx |", best.two_threads, best.one_thread / best.two_threads);
    if (load->has_peer) {
        printf(" %10.2f |\n", difference);
    } else {
        printf(" %10s |\n", "");
    }
    fflush(stdout);
}

static brio_result run_workload(const bench *run, const workload *load, brio_error *error) {
    scene built = {.list.background = {0.2f, 0.2f, 0.4f, 1}};
    peer *rival = NULL;
    timings best = {0};
    double difference = 0;
    brio_result result = load->build(&built, error);
    if (result == BRIO_OK && load->has_peer) {
        rival = peer_create(&built.list, run->peer_pixels);
        if (!rival) result = brio_fail(error, BRIO_ERROR_MEMORY, "out of memory");
    }
    if (result == BRIO_OK) result = race(run, &built.list, rival, &best, error);
    if (result == BRIO_OK && rival) result = compare_pictures(run, &built.list, &difference, error);
    if (result == BRIO_OK) print_row(load, best, difference);
    peer_destroy(rival);
    scene_release(&built);
    return result == BRIO_OK ? BRIO_OK : brio_fail(error, result, "%s: %s", load->key, error->message);
}

static brio_result open_bench(bench *run, const options *chosen, brio_error *error) {
    *run = (bench){.rounds = chosen->rounds, .pixels = calloc(FRAME_PIXELS, 4), .peer_pixels = calloc(FRAME_PIXELS, 4)};
    if (!run->pixels || !run->peer_pixels) return brio_fail(error, BRIO_ERROR_MEMORY, "out of memory");
    brio_raster_desc desc = BRIO_RASTER_DESC(.simd = chosen->simd);
    brio_result result = brio_raster_create(&desc, &run->one_thread, error);
    if (result == BRIO_OK) result = thread_pool_create(2, &run->pool, error);
    if (result != BRIO_OK) return result;
    desc.jobs = thread_pool_jobs(run->pool);
    return brio_raster_create(&desc, &run->two_threads, error);
}

static void close_bench(bench *run) {
    brio_raster_destroy(run->one_thread);
    brio_raster_destroy(run->two_threads);
    thread_pool_destroy(run->pool);
    free(run->pixels);
    free(run->peer_pixels);
}

static const workload *find_workload(const char *key) {
    for (size_t i = 0; i < workload_count; i++) {
        if (strcmp(workloads[i].key, key) == 0) return &workloads[i];
    }
    return NULL;
}

static bool read_options(int argc, char **argv, options *chosen) {
    *chosen = (options){.rounds = 9};
    int next = 1;
    for (; next < argc && argv[next][0] == '-'; next++) {
        if (strcmp(argv[next], "--scalar") == 0) {
            chosen->simd = BRIO_SIMD_SCALAR;
        } else if (strcmp(argv[next], "--rounds") == 0 && next + 1 < argc) {
            char *end;
            chosen->rounds = strtol(argv[++next], &end, 10);
            if (*end || chosen->rounds < 1) return false;
        } else {
            return false;
        }
    }
    chosen->keys = argv + next;
    chosen->key_count = argc - next;
    for (; next < argc; next++) {
        if (!find_workload(argv[next])) return false;
    }
    return true;
}

int main(int argc, char **argv) {
    options chosen;
    if (!read_options(argc, argv, &chosen)) {
        fprintf(stderr, "usage: brio-bench [--rounds N] [--scalar] [WORKLOAD...]\n\n");
        for (size_t i = 0; i < workload_count; i++)
            fprintf(stderr, "  %-12s%s\n", workloads[i].key, workloads[i].title);
        return 2;
    }
    bench run;
    brio_error error;
    brio_result result = open_bench(&run, &chosen, &error);
    if (result == BRIO_OK) print_header(&run);
    size_t count = chosen.key_count ? (size_t)chosen.key_count : workload_count;
    for (size_t i = 0; i < count && result == BRIO_OK; i++) {
        result = run_workload(&run, chosen.key_count ? find_workload(chosen.keys[i]) : &workloads[i], &error);
    }
    if (result != BRIO_OK) fprintf(stderr, "brio-bench: %s\n", error.message);
    close_bench(&run);
    return result == BRIO_OK ? 0 : 1;
}
