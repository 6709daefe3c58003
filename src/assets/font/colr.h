/* Colour glyphs of the COLR table, versions 0 and 1, drawn with Brio's own outlines and paints. */
#ifndef BRIO_ASSETS_FONT_COLR_H
#define BRIO_ASSETS_FONT_COLR_H

#include "assets/font/face.h"

/* If the glyph is a colour one, this replaces its ink and its kind. */
brio_result brio_colr_measure(brio_face_instance *instance, uint32_t id, brio_glyph_metrics *metrics,
                              brio_error *error);
brio_result brio_colr_paint(brio_face_instance *instance, uint32_t id, const brio_glyph_canvas *canvas,
                            brio_color text_color, brio_error *error);

#endif
