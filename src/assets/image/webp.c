/* WebP through libwebp's animation decoder, which composes frames, and takes a still image as one frame. */
#include "assets/image/decoders.h"
#include "base/error.h"

#include <string.h>
#include <webp/demux.h>

static brio_result damaged(const brio_decoding *job) {
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "the WebP file is damaged or cut short");
}

static WebPData chunk_of(const WebPDemuxer *headers, const char *type) {
    WebPChunkIterator found;
    if (!WebPDemuxGetChunk(headers, type, 1, &found)) return (WebPData){0};
    WebPData chunk = found.chunk; /* a part of the file */
    WebPDemuxReleaseChunkIterator(&found);
    return chunk;
}

/* Reads the headers alone, since the decoder allocates its canvases as it is made. */
static brio_result begin(brio_decoding *job, const WebPData *data, uint32_t *frames) {
    WebPDemuxer *headers = WebPDemux(data);
    if (!headers) return damaged(job);
    uint32_t width = WebPDemuxGetI(headers, WEBP_FF_CANVAS_WIDTH),
             height = WebPDemuxGetI(headers, WEBP_FF_CANVAS_HEIGHT);
    *frames = job->every_frame ? WebPDemuxGetI(headers, WEBP_FF_FRAME_COUNT) : 1;
    job->plays = WebPDemuxGetI(headers, WEBP_FF_LOOP_COUNT);
    WebPData exif = chunk_of(headers, "EXIF"), icc = chunk_of(headers, "ICCP");
    WebPDemuxDelete(headers);
    if (*frames == 0) return damaged(job);
    job->orientation = brio_exif_orientation(exif.bytes, exif.size);
    BRIO_TRY(brio_decoding_begin(job, width, height, *frames));
    if (icc.size > 0) brio_profile_use_icc(&job->profile, icc.bytes, icc.size);
    return BRIO_OK;
}

static brio_result read_frames(brio_decoding *job, WebPAnimDecoder *decoder, uint32_t frames) {
    int start = 0;
    for (uint32_t i = 0; i < frames; i++) {
        uint8_t *pixels;
        int end;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &end)) return damaged(job);
        size_t count = (size_t)job->width * (size_t)job->height;
        brio_profile_convert(&job->profile, memcpy(job->canvas, pixels, count * 4), count);
        /* Unsigned, because the decoder's clock wraps after 25 days. */
        BRIO_TRY(brio_decoding_add(job, brio_frame_delay(((unsigned)end - (unsigned)start) / 1000.0)));
        start = end;
    }
    return BRIO_OK;
}

brio_result brio_decode_webp(brio_decoding *job) {
    WebPData data = {job->bytes, job->size};
    uint32_t frames;
    BRIO_TRY(begin(job, &data, &frames));
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL); /* straight RGBA */
    if (!decoder) return damaged(job);
    brio_result result = read_frames(job, decoder, frames);
    WebPAnimDecoderDelete(decoder);
    return result;
}
