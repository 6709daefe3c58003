/* WebP through libwebp's animation decoder, which composes frames, and takes a still image as one frame. */
#include "assets/image_decoders.h"
#include "base/error.h"

#include <string.h>
#include <webp/demux.h>

static brio_result damaged(const brio_decoding *job) {
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "the WebP file is damaged or cut short");
}

/* Reads the headers alone, since the decoder allocates its canvases as it is made. */
static brio_result begin(brio_decoding *job, const WebPData *data, uint32_t *frames) {
    WebPDemuxer *headers = WebPDemux(data);
    if (!headers) return damaged(job);
    uint32_t width = WebPDemuxGetI(headers, WEBP_FF_CANVAS_WIDTH),
             height = WebPDemuxGetI(headers, WEBP_FF_CANVAS_HEIGHT);
    *frames = job->every_frame ? WebPDemuxGetI(headers, WEBP_FF_FRAME_COUNT) : 1;
    job->plays = WebPDemuxGetI(headers, WEBP_FF_LOOP_COUNT);
    WebPDemuxDelete(headers);
    return *frames > 0 ? brio_decoding_begin(job, width, height, *frames) : damaged(job);
}

static brio_result read_frames(brio_decoding *job, WebPAnimDecoder *decoder, uint32_t frames) {
    int start = 0;
    for (uint32_t i = 0; i < frames; i++) {
        uint8_t *pixels;
        int end;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &end)) return damaged(job);
        memcpy(job->canvas, pixels, (size_t)job->width * (size_t)job->height * 4);
        /* Unsigned, because the decoder's clock wraps after 25 days. */
        BRIO_TRY(brio_decoding_add(job, brio_frame_delay((int)((unsigned)end - (unsigned)start))));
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
