/* Chooses the reader for a file by its content. */
#include <brio/atlas_file.h>

#include "assets/atlas/builder.h"
#include "assets/image/decoders.h"
#include "base/error.h"

#include <ctype.h>

static brio_result read_image(brio_atlas_builder *builder, const uint8_t *bytes, size_t size) {
    brio_decoding job = {.bytes = bytes,
                         .size = size,
                         .allocator = builder->allocator,
                         .error = builder->error,
                         .premultiplied = builder->desc->premultiplied,
                         .every_frame = true,
                         .deferred = builder->desc->deferred,
                         .files = builder->files,
                         .file = builder->desc};
    brio_result result = brio_decode(&job);
    for (size_t i = 0; i < job.frame_count && result == BRIO_OK; i++) {
        brio_decoded_frame *decoded = &job.frames[i];
        brio_atlas_frame frame = {.image = decoded->image,
                                  .rect = {0, 0, brio_image_width(decoded->image), brio_image_height(decoded->image)},
                                  .duration = decoded->duration};
        result = brio_atlas_builder_adopt(builder, decoded->image);
        decoded->image = NULL;
        if (result == BRIO_OK) result = brio_atlas_builder_add_frame(builder, &frame);
    }
    builder->is_image = true;
    builder->unnamed = (brio_atlas_animation){.count = (uint32_t)job.frame_count, .loops = job.plays};
    brio_decoding_release(&job);
    return result;
}

static brio_result read_content(brio_atlas_builder *builder, const void *bytes, size_t size) {
    if (size == 0 || brio_is_image_file(bytes, size) || brio_is_svg_file(bytes, size))
        return read_image(builder, bytes, size);
    const char *text = bytes;
    BRIO_TRY(brio_open_atlas_text(&text, &size, builder->error));
    size_t first = 0;
    while (first < size && isspace((unsigned char)text[first])) first++;
    if (first < size && text[first] == '{') return brio_read_json_atlas(builder, text, size);
    if (brio_is_libgdx_atlas(text, size)) return brio_read_libgdx_atlas(builder, text, size);
    return BRIO_FAIL(builder->error, BRIO_ERROR_FILE,
                     "it is not a " BRIO_IMAGE_FORMATS " image, nor a libGDX, TexturePacker or Aseprite atlas");
}

brio_result brio_atlas_builder_read(brio_atlas_builder *builder, const void *bytes, size_t size) {
    uint8_t *content = NULL;
    brio_result result = bytes ? BRIO_OK : brio_atlas_builder_read_file(builder, builder->path, &content, &size);
    if (result == BRIO_OK) result = read_content(builder, content ? content : bytes, size);
    brio_free(builder->allocator, content);
    return brio_atlas_builder_blame(builder, result);
}

brio_result brio_atlas_read_from(const brio_files *files, const brio_image_file_desc *desc, brio_atlas **out,
                                 brio_error *error) {
    *out = NULL;
    brio_image_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "atlas", error));
    if (!given.bytes && !given.path) return BRIO_INVALID(error, "atlas: the path and the bytes are both NULL");
    brio_atlas_builder builder = {
        .files = files, .desc = &given, .allocator = &given.allocator, .error = error, .path = given.path};
    /* Where there is a hero@2x.json, hero@2x.png is its page, and only it can say what lies where on that. */
    bool denser_files = given.densities && brio_atlas_builder_has_denser_file(&builder);
    builder.denser_pages = given.densities && !denser_files;
    brio_result result = brio_atlas_builder_read(&builder, given.bytes, given.size);
    if (result == BRIO_OK && denser_files) result = brio_atlas_builder_read_denser_files(&builder);
    if (result == BRIO_OK) result = brio_atlas_builder_blame(&builder, brio_atlas_builder_finish(&builder, out));
    brio_atlas_builder_release(&builder);
    return result;
}
