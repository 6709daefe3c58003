/* All of libbrio, the core. The optional libraries have headers of their own: file.h and the *_file.h for
 * brio::assets, physics.h for brio::physics, and sdl.h for brio::sdl2 and brio::sdl3. */
#ifndef BRIO_H
#define BRIO_H

#include <brio/animation.h>
#include <brio/atlas.h>
#include <brio/audio.h>
#include <brio/base.h>
#include <brio/camera.h>
#include <brio/captions.h>
#include <brio/clock.h>
#include <brio/color.h>
#include <brio/component.h>
#include <brio/draw.h>
#include <brio/draw_outline.h>
#include <brio/driver.h>
#include <brio/ease.h>
#include <brio/effect.h>
#include <brio/exposure.h>
#include <brio/figures.h>
#include <brio/filter.h>
#include <brio/font.h>
#include <brio/frame_clock.h>
#include <brio/gradient.h>
#include <brio/graphic.h>
#include <brio/image.h>
#include <brio/image_cache.h>
#include <brio/input.h>
#include <brio/instance.h>
#include <brio/kind.h>
#include <brio/layer.h>
#include <brio/math.h>
#include <brio/mesh.h>
#include <brio/node_filter.h>
#include <brio/outline.h>
#include <brio/paint.h>
#include <brio/pan.h>
#include <brio/particles.h>
#include <brio/path.h>
#include <brio/raster.h>
#include <brio/ribbon.h>
#include <brio/script.h>
#include <brio/shape.h>
#include <brio/signal.h>
#include <brio/snapshot.h>
#include <brio/spring.h>
#include <brio/system.h>
#include <brio/text.h>
#include <brio/text_node.h>
#include <brio/value.h>
#include <brio/viewport.h>
#include <brio/voice.h>
#include <brio/wobble.h>
#include <brio/world.h>

#endif
