/// The inside of a canvas, for the files that draw on it.
#ifndef RENDER_RASTER_CANVAS_PRIVATE_H
#define RENDER_RASTER_CANVAS_PRIVATE_H

#include "render/assets/fonts.h"
#include "render/project/projection.h"
#include "render/raster/canvas.h"
#include "render/raster/raster.h"

/// Rasterising cannot be interrupted, so a picture that would take many seconds is refused. Work is counted in pixels
/// touched, and each mark counts for some too.
#define MAX_PICTURE_COST 4e9

typedef struct SdlFills SdlFills;
typedef struct InstanceRenderer InstanceRenderer;

struct Canvas {
    LobContext context;
    const Kernels *kernels;
    double scale;
    Raster raster;                       ///< Its depths are those of the last scene.
    Band band;                           ///< What `canvas_clip` allows.
    float *depths;                       ///< Room for all three, from the first scene that needs any.
    void *batch;                         ///< Room for a batch.
    double cost;                         ///< Since the last scene began.
    InstanceRenderer *instance_renderer; ///< From the first swarm at this size.
    SdlFills *fills;
    Fonts *fonts;
};

/// How many threads `work` is worth.
int canvas_thread_count(const Canvas *canvas, double cost);
/// Shares out the rows of `area`, in bands, among as many threads as `work` is worth.
void canvas_run_bands(const Canvas *canvas, PixelRect rect, double cost, void (*job)(const void *data, Band *band),
                      const void *data);
/// Adds to the work, and says whether that is still within the limit.
bool canvas_add_cost(Canvas *canvas, double cost, LobError *error);
double line_cost(const ScreenLine *line);
/// The work of filling a rectangle, given in pixels.
double rect_cost(const Canvas *canvas, LobVec2 min, LobVec2 max);
double triangle_cost(const Canvas *canvas, const ScreenTriangle *triangle);

/// The background and everything in the world but labels.
bool draw_3d_passes(Canvas *canvas, const DrawList *list, const View *view, LobError *error);
/// Labels, then the 2D layer.
bool draw_overlay(Canvas *canvas, const DrawList *list, const View *view, LobError *error);

// These take units, and add to the work.

void cover_line_2d(Canvas *canvas, LobVec2 a, LobVec2 b, double width);
/// An outline, or all of it if `outline` is 0.
void draw_rounded_box(Canvas *canvas, RoundedBox box, double outline, Paint color);
/// `points` has x and y every `stride` doubles.
void fill_polygon(Canvas *canvas, const double *points, size_t stride, size_t count, Paint color);
void draw_text_line(Canvas *canvas, LobVec2 corner, TextLine line, Paint color);

/// Whether stamps can draw a swarm of that mesh, or of dots if it is NULL.
bool can_splat(const LobMeshData *mesh, LineStyle style);
/// Returns a flag for each particle that was left out as too large, valid until the next call; or NULL on failure.
const uint8_t *splat_instances(Canvas *canvas, const Projection *projection, const LobMeshData *mesh,
                               Positions positions, LineStyle style, LobError *error);
void instance_renderer_destroy(InstanceRenderer *instance_renderer);

SdlFills *sdl_fills_create(void);
void sdl_fills_destroy(SdlFills *fills);
/// Call before the pixels move.
void sdl_fills_detach(SdlFills *fills);

#endif
