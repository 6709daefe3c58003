/* Denser versions: hero@2x.png beside hero.png, and hero@2x.json beside hero.json. All that are there are read,
 * whatever the output: a window can grow, and a bad file should not wait until then to fail. */
#include "assets/atlas/builder.h"

#include <brio/file.h>

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_DENSITY = 2, MAX_DENSITY = 4 };

/* Not by brio_files_find, which would list the folder for each of these files, and most are not there. */
static bool find_denser(const brio_atlas_builder *builder, const char *path, int density, brio_found_file *out) {
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/')) extension = path + strlen(path);
    for (const char *letter = "xX"; *letter; letter++) {
        int length = snprintf(out->path, sizeof out->path, "%.*s@%d%c%s", (int)(extension - path), path, density,
                              *letter, extension);
        if (length >= (int)sizeof out->path) return false;
        brio_atlas_builder_announce(builder, out->path);
        if (brio_files_status(builder->files, out->path, NULL, NULL) == BRIO_OK) return true;
    }
    return false;
}

bool brio_atlas_builder_has_denser_file(const brio_atlas_builder *builder) {
    brio_found_file found;
    for (int density = LEAST_DENSITY; builder->path && density <= MAX_DENSITY; density++) {
        if (find_denser(builder, builder->path, density, &found)) return true;
    }
    return false;
}

brio_result brio_atlas_builder_attach(brio_atlas_builder *builder, brio_image *page, brio_image *denser, int density) {
    brio_result result = brio_atlas_builder_count_pixels(builder, denser);
    if (result == BRIO_OK) result = brio_image_add_density(page, denser, density, builder->error);
    if (result != BRIO_OK) brio_image_destroy(denser);
    return result == BRIO_ERROR_INVALID ? BRIO_ERROR_FILE : result;
}

brio_result brio_atlas_builder_read_denser_pages(brio_atlas_builder *builder, const brio_image_file_desc *plain,
                                                 brio_image *page) {
    for (int density = LEAST_DENSITY; density <= MAX_DENSITY; density++) {
        brio_found_file found;
        if (!find_denser(builder, plain->path, density, &found)) continue;
        brio_image_file_desc desc = *plain;
        desc.path = found.path;
        brio_image *denser;
        BRIO_TRY(brio_image_read_from(builder->files, &desc, &denser, builder->error));
        BRIO_TRY(brio_within(builder->error, brio_atlas_builder_attach(builder, page, denser, density), found.path));
    }
    return BRIO_OK;
}

static bool is_enlarged(const brio_atlas_frame *plain, const brio_atlas_frame *fine, int density) {
    return fine->name && strcmp(plain->name, fine->name) == 0 && fine->rotation == plain->rotation &&
           fine->rect.x == plain->rect.x * density && fine->rect.y == plain->rect.y * density &&
           fine->rect.width == plain->rect.width * density && fine->rect.height == plain->rect.height * density &&
           brio_image_width(fine->image) == brio_image_width(plain->image) * density &&
           brio_image_height(fine->image) == brio_image_height(plain->image) * density;
}

/* Packers lay each scale out anew unless they are told not to, and then one page cannot stand in for the other. */
static bool has_same_layout(const brio_atlas_builder *plain, const brio_atlas_builder *fine, int density) {
    if (fine->frame_count != plain->frame_count || fine->page_count != plain->page_count) return false;
    for (size_t i = 0; i < plain->frame_count; i++) {
        const brio_atlas_frame *a = &plain->frames[i], *b = &fine->frames[i];
        if (!is_enlarged(a, b, density)) return false;
        if (i > 0 && (a->image == a[-1].image) != (b->image == b[-1].image)) return false;
    }
    return true;
}

static brio_result take_pages(brio_atlas_builder *builder, brio_atlas_builder *fine, int density) {
    if (!builder->is_image && !has_same_layout(builder, fine, density)) return BRIO_OK;
    if (fine->page_count != builder->page_count) {
        return BRIO_FAIL(builder->error, BRIO_ERROR_FILE, "a denser version must have as many frames: %zu, not %zu",
                         builder->page_count, fine->page_count);
    }
    for (size_t i = 0; i < builder->page_count; i++) {
        brio_image *denser = fine->pages[i];
        fine->pages[i] = NULL;
        BRIO_TRY(brio_atlas_builder_attach(builder, builder->pages[i], denser, density));
    }
    return BRIO_OK;
}

brio_result brio_atlas_builder_read_denser_files(brio_atlas_builder *builder) {
    for (int density = LEAST_DENSITY; density <= MAX_DENSITY; density++) {
        brio_found_file found;
        if (!find_denser(builder, builder->path, density, &found)) continue;
        brio_atlas_builder fine = {.files = builder->files,
                                   .desc = builder->desc,
                                   .allocator = builder->allocator,
                                   .error = builder->error,
                                   .path = found.path};
        brio_result result = brio_atlas_builder_read(&fine, NULL, 0);
        if (result == BRIO_OK) result = brio_atlas_builder_blame(&fine, take_pages(builder, &fine, density));
        brio_atlas_builder_release(&fine);
        BRIO_TRY(result);
    }
    return BRIO_OK;
}
