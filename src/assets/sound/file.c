/* A short sound is decoded once and held. A long one is decoded in segments as they are asked for, each from a seek of
 * its own, so that its samples do not depend on what was played before. */
#include "assets/sound/decoder.h"
#include "base/error.h"

#include <string.h>

#define HELD_SAMPLES (1 << 21) /* 22 s of stereo at 48 kHz */
#define SEGMENT_FRAMES (1 << 16)
#define MAX_SEGMENTS 128
#define RECENT_READS 1024 /* a segment that one of these has used belongs to a voice that is still playing */

typedef struct segment {
    int64_t first; /* -1 if it holds nothing */
    uint64_t last_read;
    float *samples;
} segment;

typedef struct stream {
    brio_allocator allocator;
    brio_sound_decoder decoder;
    segment segments[MAX_SEGMENTS];
    size_t segment_count;
    uint64_t reads;
    const char *source;
    char path[]; /* and then the source */
} stream;

static void release_stream(void *user) {
    stream *self = user;
    const brio_allocator allocator = self->allocator;
    brio_decoder_close(&self->decoder, &allocator);
    for (size_t i = 0; i < self->segment_count; i++) brio_free(&allocator, self->segments[i].samples);
    brio_free(&allocator, self);
}

/* The one that begins at `first`, or else one to decode that into. NULL if there is no memory. */
static segment *choose_segment(stream *self, int64_t first) {
    segment *oldest = NULL;
    for (segment *each = self->segments; each < self->segments + self->segment_count; each++) {
        if (each->first == first) return each;
        if (!oldest || each->last_read < oldest->last_read) oldest = each;
    }
    if (oldest && (self->reads - oldest->last_read > RECENT_READS || self->segment_count == MAX_SEGMENTS))
        return oldest;
    float *samples =
        brio_allocate(&self->allocator, SEGMENT_FRAMES, (size_t)self->decoder.format.channels * sizeof(float));
    if (!samples) return oldest;
    self->segments[self->segment_count] = (segment){-1, 0, samples};
    return &self->segments[self->segment_count++];
}

static brio_result get_segment(stream *self, int64_t first, const float **out, brio_error *error) {
    segment *found = choose_segment(self, first);
    if (!found) return BRIO_NO_MEMORY(error);
    *out = found->samples;
    if (found->first != first) {
        int64_t left = self->decoder.format.frames - first;
        found->first = -1;
        self->reads += RECENT_READS / MAX_SEGMENTS / 2; /* so that jumping about does not keep every segment recent */
        BRIO_TRY(brio_decoder_seek(&self->decoder, first, error));
        BRIO_TRY(
            brio_decoder_read(&self->decoder, found->samples, left < SEGMENT_FRAMES ? left : SEGMENT_FRAMES, error));
        found->first = first;
    }
    found->last_read = ++self->reads;
    return BRIO_OK;
}

static brio_result read_stream(void *user, int64_t first, size_t count, float *const *channels, brio_error *error) {
    stream *self = user;
    size_t width = (size_t)self->decoder.format.channels;
    for (size_t done = 0, part; done < count; done += part) {
        int64_t frame = first + (int64_t)done;
        size_t offset = (size_t)(frame % SEGMENT_FRAMES);
        const float *samples;
        brio_result result = get_segment(self, frame - (int64_t)offset, &samples, error);
        if (result != BRIO_OK)
            return BRIO_FAIL_WITHIN(error, result, "%s%scannot read %s", self->source, *self->source ? ": " : "",
                                    self->path);
        part = SEGMENT_FRAMES - offset < count - done ? SEGMENT_FRAMES - offset : count - done;
        for (size_t channel = 0; channel < width; channel++) {
            for (size_t i = 0; i < part; i++) channels[channel][done + i] = samples[(offset + i) * width + channel];
        }
    }
    return BRIO_OK;
}

static brio_result hold(stream *self, brio_sound_desc desc, brio_sound **out, brio_error *error) {
    float *samples =
        brio_allocate(&self->allocator, (size_t)desc.format.frames, (size_t)desc.format.channels * sizeof(float));
    if (!samples) return BRIO_NO_MEMORY(error);
    desc.samples = samples;
    brio_result result = brio_decoder_read(&self->decoder, samples, desc.format.frames, error);
    if (result == BRIO_OK) result = brio_sound_create(&desc, out, error);
    brio_free(&self->allocator, samples);
    return result;
}

/* *streams tells whether the sound has taken the stream over. */
static brio_result make_sound(stream *self, brio_sound **out, bool *streams, brio_error *error) {
    BRIO_TRY(brio_decoder_open(&self->decoder, &self->allocator, error));
    brio_sound_desc desc = BRIO_SOUND_DESC(.allocator = self->allocator, .format = self->decoder.format);
    if (desc.format.frames <= HELD_SAMPLES / desc.format.channels) return hold(self, desc, out, error);
    const float *end; /* a file that is cut short fails here, and not when it has played that far */
    BRIO_TRY(get_segment(self, (desc.format.frames - 1) / SEGMENT_FRAMES * SEGMENT_FRAMES, &end, error));
    desc.read = read_stream;
    desc.release = release_stream;
    desc.user = self;
    BRIO_TRY(brio_sound_create(&desc, out, error));
    *streams = true;
    return BRIO_OK;
}

brio_result brio_sound_read_from(const brio_files *files, const brio_sound_file_desc *given, brio_sound **out,
                                 brio_error *error) {
    *out = NULL;
    brio_sound_file_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, given, "sound file", error));
    if (!desc.path) return BRIO_INVALID(error, "sound file: the path is missing");
    const char *source = desc.source ? desc.source : "";
    size_t path_size = strlen(desc.path) + 1, source_size = strlen(source) + 1;
    stream *self = brio_allocate(&desc.allocator, 1, sizeof *self + path_size + source_size);
    if (!self) return BRIO_NO_MEMORY(error);
    const brio_files from = files ? *files : brio_files_folder(NULL);
    self->allocator = desc.allocator;
    self->decoder.bytes.files = from;
    self->decoder.bytes.path = memcpy(self->path, desc.path, path_size);
    self->source = memcpy(self->path + path_size, source, source_size);
    bool streams = false;
    brio_result result = make_sound(self, out, &streams, error);
    if (!streams) release_stream(self);
    if (result == BRIO_OK || !error) return result;
    return BRIO_FAIL(error, result, "cannot read %s: %s%s", desc.path, error->message,
                     brio_files_hint(&from, desc.path, &(brio_file_hint_text){0}));
}
