/* From the log to finished samples: the sum of each block, and the limiter.
 *
 * The limiter has no state. Each loud cell casts a dip in gain on the cells around it, and the gain at an edge between
 * cells is the deepest dip there. Within a cell it runs straight, between two edges that both lie in that cell's dip.
 */
#include "audio/mixer.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define CEILING 0.94F /* that a loud cell is turned down to, which leaves room for a lossy encoder */
#define NEAR_FRAMES (INT64_C(8) * BRIO_AUDIO_RATE)

/* The shape of a dip, in cells. It holds for half a period of the lowest note, which it would otherwise distort. */
enum { ATTACK = 2, HOLD = 16, RELEASE = 64, BEHIND = HOLD + RELEASE, AHEAD = ATTACK + 1 };
enum { CELLS_SEEN = BEHIND + BRIO_BLOCK_CELLS + AHEAD };
_Static_assert((AHEAD + 1) * BRIO_CELL_FRAMES < BRIO_AUDIO_LOOKAHEAD, "the stated lookahead must cover the attack");
_Static_assert(BEHIND *BRIO_CELL_FRAMES + BRIO_BLOCK_FRAMES < BRIO_LIMITER_MEMORY, "and the memory the release");

/* The frame up to which what the cue plays is also heard whole loops earlier. */
static int64_t wrapped_until(const brio_logged_cue *cue, int64_t loop) {
    if (loop == 0 || !cue->wraps || cue->start >= loop) return -BRIO_NEVER;
    int64_t limit = loop + (int64_t)BRIO_MAX_TAIL * BRIO_AUDIO_RATE;
    return cue->end < limit ? cue->end : limit;
}

double brio_mixer_tail_end(const brio_mixer *mixer, double loop) {
    int64_t frames = brio_to_frame(loop), end = frames;
    for (size_t i = 0; i < mixer->cue_count; i++) {
        if (wrapped_until(&mixer->cues[i], frames) > end) end = wrapped_until(&mixer->cues[i], frames);
    }
    return (double)end / BRIO_AUDIO_RATE;
}

static brio_result find_near(brio_mixer *mixer, int64_t first, brio_error *error) {
    if (first >= mixer->near_first && first + BRIO_BLOCK_FRAMES <= mixer->near_end) return BRIO_OK;
    BRIO_TRY(
        brio_grow(&mixer->allocator, &mixer->near, &mixer->near_capacity, mixer->cue_count, sizeof(size_t), error));
    mixer->near_first = first;
    mixer->near_end = first + NEAR_FRAMES;
    mixer->near_count = 0;
    for (size_t i = 0; i < mixer->cue_count; i++) {
        const brio_logged_cue *cue = &mixer->cues[i];
        if ((cue->start < mixer->near_end && cue->end > first) || wrapped_until(cue, mixer->loop) > first + mixer->loop)
            mixer->near[mixer->near_count++] = i;
    }
    return BRIO_OK;
}

static brio_result sum_cues(brio_mixer *mixer, int64_t first, brio_mix_block *block, brio_error *error) {
    BRIO_TRY(find_near(mixer, first, error));
    memset(block->samples, 0, sizeof block->samples);
    size_t heard = 0;
    for (size_t i = mixer->near_count; i-- > 0 && heard < BRIO_MAX_VOICES;) {
        brio_logged_cue *cue = &mixer->cues[mixer->near[i]];
        for (int64_t at = first; at == first || at < wrapped_until(cue, mixer->loop); at += mixer->loop) {
            if (cue->start < at + BRIO_BLOCK_FRAMES && cue->end > at && heard < BRIO_MAX_VOICES) {
                BRIO_TRY(brio_render_cue(mixer, cue, at, block, error));
                heard += cue->end > at; /* its signals may only now have shown that it has ended */
            }
            if (mixer->loop == 0) break;
        }
    }
    return BRIO_OK;
}

static void find_safe_gains(brio_mix_block *block) {
    for (size_t cell = 0; cell < BRIO_BLOCK_CELLS; cell++) {
        float lanes[BRIO_AUDIO_LANES] = {0}, peak = 0;
        for (size_t i = 0; i < 2 * BRIO_CELL_FRAMES; i += BRIO_AUDIO_LANES) {
            const float *samples =
                block->samples[i / BRIO_CELL_FRAMES] + cell * BRIO_CELL_FRAMES + i % BRIO_CELL_FRAMES;
            for (size_t lane = 0; lane < BRIO_AUDIO_LANES; lane++)
                lanes[lane] = fabsf(samples[lane]) > lanes[lane] ? fabsf(samples[lane]) : lanes[lane];
        }
        for (size_t lane = 0; lane < BRIO_AUDIO_LANES; lane++) peak = lanes[lane] > peak ? lanes[lane] : peak;
        block->safe_gains[cell] = peak > 1 ? CEILING / peak : 1;
    }
}

static brio_result get_block(brio_mixer *mixer, int64_t index, const brio_mix_block **out, brio_error *error) {
    brio_mix_block *block = &mixer->blocks[(uint64_t)index % BRIO_KEPT_BLOCKS];
    *out = block;
    if (block->first == index * BRIO_BLOCK_FRAMES) return BRIO_OK;
    block->first = BRIO_NEVER;
    BRIO_TRY(sum_cues(mixer, index * BRIO_BLOCK_FRAMES, block, error));
    find_safe_gains(block);
    block->first = index * BRIO_BLOCK_FRAMES;
    return BRIO_OK;
}

/* How far the gain has come back from a cell's dip, at an edge that lies `distance` cells after the cell's start. */
static float recovery(int distance) {
    if (distance < 0) return (float)-distance / (ATTACK + 1);
    return distance <= HOLD ? 0 : (float)(distance - HOLD) / RELEASE;
}

/* Writes the gains at the edges of the block's cells. */
static brio_result find_gains(brio_mixer *mixer, int64_t index, float *gains, brio_error *error) {
    for (int edge = 0; edge <= BRIO_BLOCK_CELLS; edge++) gains[edge] = 1;
    const brio_mix_block *block = NULL;
    for (int seen = 0; seen < CELLS_SEEN; seen++) {
        int cell = seen - BEHIND;
        if (seen % BRIO_BLOCK_CELLS == 0) BRIO_TRY(get_block(mixer, index + cell / BRIO_BLOCK_CELLS, &block, error));
        float safe = block->safe_gains[seen % BRIO_BLOCK_CELLS];
        for (int edge = 0; safe < 1 && edge <= BRIO_BLOCK_CELLS; edge++) {
            float share = recovery(edge - cell), gain = safe + (1 - safe) * share;
            if (share < 1 && gain < gains[edge]) gains[edge] = gain;
        }
    }
    return BRIO_OK;
}

static void write_limited(const brio_mix_block *block, const float *gains, size_t from, size_t count, float *out) {
    float whole[2 * BRIO_BLOCK_FRAMES]; /* loops of a fixed length become vector code */
    for (size_t cell = 0; cell < BRIO_BLOCK_CELLS; cell++) {
        float slope = (gains[cell + 1] - gains[cell]) / BRIO_CELL_FRAMES;
        for (int i = 0; i < BRIO_CELL_FRAMES; i++) {
            size_t frame = cell * BRIO_CELL_FRAMES + (size_t)i;
            whole[2 * frame] = block->samples[0][frame] * (gains[cell] + slope * (float)i);
            whole[2 * frame + 1] = block->samples[1][frame] * (gains[cell] + slope * (float)i);
        }
    }
    memcpy(out, whole + 2 * from, 2 * count * sizeof *out);
}

static void drop_outdated(brio_mixer *mixer, int64_t loop) {
    if (loop != mixer->loop) mixer->changed_from = -BRIO_NEVER;
    mixer->loop = loop;
    if (mixer->changed_from == BRIO_NEVER) return;
    for (brio_mix_block *block = mixer->blocks; block < mixer->blocks + BRIO_KEPT_BLOCKS; block++) {
        if (block->first + BRIO_BLOCK_FRAMES > mixer->changed_from) block->first = BRIO_NEVER;
    }
    mixer->near_end = mixer->near_first;
    mixer->changed_from = BRIO_NEVER;
}

static brio_result check_mix(const brio_mixer *mixer, const brio_mix_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("mix: first", (double)desc->first, -0x1p48, 0x1p48, error));
    BRIO_TRY(brio_check_range("mix: loop", desc->loop, 0, 1e10, error));
    if (desc->count > 0 && !desc->samples) return BRIO_INVALID(error, "mix: samples is NULL");
    if (desc->first >= mixer->earliest) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_STALE, "mix: the sound before %.10g s has been forgotten",
                     (double)mixer->earliest / BRIO_AUDIO_RATE);
}

brio_result brio_mixer_mix(brio_mixer *mixer, const brio_mix_desc *given, brio_error *error) {
    brio_mix_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, given, "mix", error));
    BRIO_TRY(check_mix(mixer, &desc, error));
    drop_outdated(mixer, brio_to_frame(desc.loop));
    for (size_t done = 0; done < desc.count;) {
        int64_t frame = desc.first + (int64_t)done, index = brio_floor_divide(frame, BRIO_BLOCK_FRAMES);
        float gains[BRIO_BLOCK_CELLS + 1];
        const brio_mix_block *block;
        BRIO_TRY(find_gains(mixer, index, gains, error));
        BRIO_TRY(get_block(mixer, index, &block, error));
        size_t from = (size_t)(frame - block->first), count = BRIO_BLOCK_FRAMES - from;
        if (count > desc.count - done) count = desc.count - done;
        write_limited(block, gains, from, count, desc.samples + 2 * done);
        done += count;
    }
    return BRIO_OK;
}
