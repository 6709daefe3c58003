#include <brio/pan.h>

#include "base/error.h"
#include "draw/quad.h"
#include "draw/wobble.h"
#include "text/draw.h"

#include <math.h>

#define MAX_COPIES (1 << 20) /* of a text, in one frame */
#define SMALLEST_EM 1.0 /* pixels; a text that grows from nothing would otherwise pass through millions of copies */

/* Everything here is measured from the top left of the area to cover, in doubles. Only numbers about as large as the
 * view reach a quad's floats, so an offset of 1e9 is as smooth as one of 1. */
typedef struct frame {
    brio_pan_desc pan;
    brio_pen pen;
    brio_rect rect;
    brio_vec2 area;   /* the size to cover */
    brio_vec2 corner; /* of one copy of the picture */
    bool wrap_x, wrap_y;
    brio_wobble_desc wobble;
} frame;

/* One copy that just fills the area shows no wrap, and must not take in its opposite edge. */
static bool just_fits(double corner, double size, double area) {
    const double rounding = 1e-6;
    return fabs(size - area) < rounding && brio_wrap(corner + rounding, size) < 2 * rounding;
}

static brio_result draw_image(const frame *job, brio_draw_list *list, brio_error *error) {
    const brio_image *image = job->pan.image;
    brio_rect box = {job->corner.x, job->corner.y, brio_image_width(image), brio_image_height(image)};
    brio_rect source = {0, 0, box.width, box.height};
    const bool repeats_x = job->wrap_x && !just_fits(box.x, box.width, job->area.x);
    const bool repeats_y = job->wrap_y && !just_fits(box.y, box.height, job->area.y);
    if (repeats_x) source.x = brio_wrap(-box.x, box.width);
    if (repeats_y) source.y = brio_wrap(-box.y, box.height);
    if (job->wrap_x) box.x = 0, box.width = source.width = job->area.x;
    if (job->wrap_y) box.y = 0, box.height = source.height = job->area.y;
    brio_quad quad = brio_pen_quad(&job->pen, image, box);
    quad.source = brio_box_of(source);
    if (repeats_x) quad.flags |= BRIO_QUAD_REPEAT_X;
    if (repeats_y) quad.flags |= BRIO_QUAD_REPEAT_Y;
    return brio_draw_list_add(list, &quad, error);
}

/* The copies along one axis, with those outside the area that can `reach` into it. */
static double count_copies(bool wrap, double period, double area, double reach, double *first) {
    if (!wrap) return 1;
    reach = fabs(reach); /* a negative outline or blur is refused later, when a copy is drawn */
    *first = brio_wrap(*first, period) - (1 + ceil(reach / period)) * period;
    return ceil((area + reach - *first) / period);
}

static brio_result draw_text(frame *job, brio_draw_list *list, brio_error *error) {
    brio_text_style_desc style;
    BRIO_TRY(brio_read_desc(&style, sizeof style, job->pan.style, "pan: style", error));
    brio_vec2 extent = brio_text_extent(job->pan.text), first = job->corner;
    brio_vec2 period = {extent.x * style.size + job->pan.gap, extent.y * style.size};
    if (!(extent.x * style.size > 0 && period.y > 0)) return BRIO_OK;
    const brio_transform *to = &job->pen.transform;
    if (style.size * sqrt(fabs(to->a * to->d - to->b * to->c)) < SMALLEST_EM) return BRIO_OK;
    /* Letters overhang tight lines by less than an em, and a blur ends at three standard deviations. */
    double spread = style.size + style.outline_width + 1.5 * style.shadow_blur;
    double columns = count_copies(job->wrap_x, period.x, job->area.x, spread + fabs(style.shadow_offset.x), &first.x);
    double rows = count_copies(job->wrap_y, period.y, job->area.y, spread + fabs(style.shadow_offset.y), &first.y);
    if (!(columns * rows <= MAX_COPIES)) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the text is so small that it repeats more than %d times",
                         MAX_COPIES);
    }
    brio_wobble_desc letters = job->wobble;
    bool by_letter = letters.slice == BRIO_SLICE_WHOLE;
    style.wobble = by_letter ? &letters : NULL;
    style.path = NULL;
    const brio_text_job copy = {job->pan.text, &style, &job->pen, job->pan.glyphs, .stamped = true};
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns; column++) {
            style.position = (brio_vec2){first.x + column * period.x, first.y + row * period.y};
            /* The wave is fixed to the rectangle, and the letters scroll through it. */
            double u = letters.axis == BRIO_AXIS_Y ? style.position.x - job->rect.x : style.position.y - job->rect.y;
            if (letters.wavelength != 0) letters.phase = job->wobble.phase + u / letters.wavelength;
            BRIO_TRY(brio_text_job_draw(&copy, list, error));
        }
    }
    if (by_letter) job->wobble.amplitude = 0;
    return BRIO_OK;
}

static void crop_quads(brio_draw_list *list, size_t first, brio_box bounds) {
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        brio_quad quad = list->quads[i];
        if (brio_quad_crop(&quad, bounds, false)) list->quads[kept++] = quad;
    }
    list->count = kept;
}

static brio_result draw_picture(frame *job, const brio_pen *pen, brio_draw_list *list, brio_error *error) {
    size_t first = list->count;
    if (job->pan.image && job->wobble.slice == BRIO_SLICE_WHOLE) { /* an image has no letters: it moves as one */
        brio_vec2 shift = brio_wobble_shift(&job->wobble, (brio_vec2){job->rect.width / 2, job->rect.height / 2});
        job->corner = (brio_vec2){job->corner.x + shift.x, job->corner.y + shift.y};
        job->wobble.amplitude = 0;
    }
    BRIO_TRY(job->pan.image ? draw_image(job, list, error) : draw_text(job, list, error));

    /* The two sides that slices move along are cut first. Afterwards they would fall on joints, and be as hard. */
    const brio_box rect = brio_box_of(job->rect);
    crop_quads(list, first,
               job->wobble.axis == BRIO_AXIS_Y ? (brio_box){rect.left, -FLT_MAX, rect.right, FLT_MAX}
                                               : (brio_box){-FLT_MAX, rect.top, FLT_MAX, rect.bottom});
    BRIO_TRY(brio_wobble_apply(&job->wobble, &job->pen.transform, job->rect, list, first, error));
    crop_quads(list, first, rect);
    for (size_t i = first; i < list->count; i++) list->quads[i].clip = pen->clip;
    return BRIO_OK;
}

static brio_result read_pan(const brio_pan_desc *desc, frame *job, brio_error *error) {
    const brio_pan_desc *pan = &job->pan;
    BRIO_TRY(brio_read_desc(&job->pan, sizeof job->pan, desc, "pan", error));
    if (!pan->image == !pan->text) return BRIO_INVALID(error, "pan: it takes either an image or a text");
    BRIO_TRY(brio_check_finite("pan: the rectangle's x", pan->rect.x, error));
    BRIO_TRY(brio_check_finite("pan: the rectangle's y", pan->rect.y, error));
    BRIO_TRY(brio_check_range("pan: the rectangle's width", pan->rect.width, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("pan: the rectangle's height", pan->rect.height, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_finite("pan: the offset's x", pan->offset.x, error));
    BRIO_TRY(brio_check_finite("pan: the offset's y", pan->offset.y, error));
    BRIO_TRY(brio_check_range("pan: gap", pan->gap, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("pan: wrap", pan->wrap, 0, BRIO_WRAP_Y, error));
    job->wrap_x = pan->wrap != BRIO_WRAP_Y;
    job->wrap_y = pan->wrap != BRIO_WRAP_X;
    job->wobble = BRIO_WOBBLE_DESC(.amplitude = 0);
    return pan->wobble ? brio_within(error, brio_read_wobble(pan->wobble, &job->wobble, error), "pan") : BRIO_OK;
}

brio_result brio_pan_draw(const brio_pan_desc *desc, const brio_pen *pen, brio_draw_list *list, brio_error *error) {
    frame job = {.pen = *pen};
    BRIO_TRY(read_pan(desc, &job, error));
    brio_rect rect = job.pan.rect, area = rect, visible;
    if (pen->clipped) {
        if (!brio_visible_rect(&pen->transform, pen->clip, &visible)) return BRIO_OK;
        area = brio_rect_overlap(area, visible);
    }
    if (!(area.width > 0 && area.height > 0)) return BRIO_OK;
    area = brio_rect_grow(area, fabs(job.wobble.amplitude)); /* so that no slice uncovers the rectangle */

    brio_vec2 origin = brio_transform_point(&pen->transform, (brio_vec2){area.x, area.y});
    job.pen.transform.tx = origin.x;
    job.pen.transform.ty = origin.y;
    brio_pen_make_room(&job.pen, job.wobble.amplitude);
    job.area = (brio_vec2){area.width, area.height};
    job.rect = (brio_rect){rect.x - area.x, rect.y - area.y, rect.width, rect.height};
    job.corner = (brio_vec2){job.rect.x + job.pan.offset.x, job.rect.y + job.pan.offset.y};

    size_t count = list->count;
    brio_result result = draw_picture(&job, pen, list, error);
    if (result != BRIO_OK) list->count = count;
    return result;
}
