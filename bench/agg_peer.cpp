// A drawing in Anti-Grain Geometry, with premultiplied pixels and its default curves.
#include "drawings.h"
#include "frames.h"

#include <agg_conv_curve.h>
#include <agg_conv_stroke.h>
#include <agg_conv_transform.h>
#include <agg_path_storage.h>
#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>
#include <agg_scanline_u.h>
#include <agg_span_allocator.h>
#include <agg_span_gradient.h>
#include <agg_span_interpolator_linear.h>

#include <cmath>
#include <vector>

namespace {

using color_table = agg::pod_auto_array<agg::rgba8, 256>;

struct prepared {
    unsigned path; // where it starts in the storage
    agg::rgba8 color;
    size_t table;
};

struct peer {
    const drawing *source;
    agg::rendering_buffer buffer;
    agg::path_storage paths;
    std::vector<prepared> marks;
    std::vector<color_table> tables;
    agg::rasterizer_scanline_aa<> rasterizer;
    agg::scanline_p8 packed;
    agg::scanline_u8 unpacked;
    agg::span_allocator<agg::rgba8> spans;
};

agg::rgba premultiplied(brio_color color) {
    return agg::rgba(color.r, color.g, color.b, color.a).premultiply();
}

unsigned add_path(agg::path_storage &paths, const brio_outline *outline) {
    const unsigned start = paths.start_new_path();
    const brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *p = data.points;
    for (size_t i = 0; i < data.verb_count; i++) {
        switch (data.verbs[i]) {
        case BRIO_VERB_MOVE: paths.move_to(p->x, p->y), p++; break;
        case BRIO_VERB_LINE: paths.line_to(p->x, p->y), p++; break;
        case BRIO_VERB_CUBIC: paths.curve4(p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y), p += 3; break;
        default: paths.close_polygon();
        }
    }
    return start;
}

color_table make_table(const mark &item) {
    color_table table;
    for (unsigned i = 0; i < table.size(); i++) {
        const double at = (i + 0.5) / table.size() * (MARK_STOPS - 1);
        const int stop = int(at);
        table[i] = premultiplied(item.colors[stop]).gradient(premultiplied(item.colors[stop + 1]), at - stop);
    }
    return table;
}

void *create(const drawing *source, uint8_t *pixels) {
    peer *made = new peer;
    made->source = source;
    made->buffer.attach(pixels, FRAME_WIDTH, FRAME_HEIGHT, FRAME_WIDTH * 4);
    made->rasterizer.clip_box(0, 0, FRAME_WIDTH, FRAME_HEIGHT);
    for (size_t i = 0; i < source->count; i++) {
        const mark &item = source->marks[i];
        made->marks.push_back(
            {add_path(made->paths, item.outline), premultiplied(item.colors[0]), made->tables.size()});
        if (item.has_gradient) made->tables.push_back(make_table(item));
    }
    return made;
}

template <class sweep, class renderer> void shade(peer &frame, renderer &target, const mark &item, color_table &table) {
    const double across = item.to.x - item.from.x, down = item.to.y - item.from.y;
    agg::trans_affine to_gradient =
        agg::trans_affine_translation(-item.place.x - item.from.x, -item.place.y - item.from.y);
    to_gradient.rotate(-std::atan2(down, across));
    agg::span_interpolator_linear<> positions(to_gradient);
    sweep function;
    agg::span_gradient<agg::rgba8, agg::span_interpolator_linear<>, sweep, color_table> gradient(
        positions, function, table, 0, std::hypot(across, down));
    agg::render_scanlines_aa(frame.rasterizer, frame.unpacked, target, frame.spans, gradient);
}

void draw(void *user) {
    peer &frame = *static_cast<peer *>(user);
    agg::pixfmt_rgba32_pre pixels(frame.buffer);
    agg::renderer_base<agg::pixfmt_rgba32_pre> target(pixels);
    target.clear(premultiplied(frame.source->background));
    agg::trans_affine place;
    agg::conv_transform<agg::path_storage> placed(frame.paths, place);
    agg::conv_curve<decltype(placed)> flat(placed);
    agg::conv_stroke<decltype(flat)> stroked(flat);
    stroked.line_join(agg::miter_join_revert); // as SVG's
    stroked.miter_limit(MARK_MITER_LIMIT);
    for (size_t i = 0; i < frame.source->count; i++) {
        const mark &item = frame.source->marks[i];
        const prepared &ready = frame.marks[i];
        place = agg::trans_affine_translation(item.place.x, item.place.y);
        frame.rasterizer.reset();
        if (item.stroke_width > 0) {
            stroked.width(item.stroke_width);
            frame.rasterizer.add_path(stroked, ready.path);
        } else {
            frame.rasterizer.add_path(flat, ready.path);
        }
        if (!item.has_gradient) {
            agg::render_scanlines_aa_solid(frame.rasterizer, frame.packed, target, ready.color);
        } else if (item.is_radial) {
            shade<agg::gradient_radial_d>(frame, target, item, frame.tables[ready.table]);
        } else {
            shade<agg::gradient_x>(frame, target, item, frame.tables[ready.table]);
        }
    }
}

void destroy(void *user) {
    delete static_cast<peer *>(user);
}

} // namespace

const path_peer agg_peer = {create, draw, destroy};
