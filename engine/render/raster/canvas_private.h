/// The canvas's members, and the functions that the files of this folder share.
#ifndef RENDER_RASTER_CANVAS_PRIVATE_H
#define RENDER_RASTER_CANVAS_PRIVATE_H

#include "render/assets/fonts.h"
#include "render/project/projection.h"
#include "render/raster/canvas.h"
#include "render/raster/raster.h"

/// The budget for one picture. Rasterising cannot be interrupted, so a picture that would take many seconds is refused.
/// *Cost* is counted in pixels touched, plus a fixed amount for each primitive.
#define MAX_PICTURE_COST 4e9

/// What an edge or a dot is expected to cost, before it has been projected.
enum { EXPECTED_PRIMITIVE_COST = 16 };

typedef struct DotRenderer DotRenderer;
typedef struct SdlFills SdlFills;
typedef struct InstanceRenderer InstanceRenderer;

/// What the last clear was of. The raster's strips say nothing of any other buffer or background.
typedef struct Cleared {
    const Argb *pixels;
    Argb background;
    const float *opaque_z, *dimming_z;
} Cleared;

struct Canvas {
    LobContext context;
    const Kernels *kernels;
    double scale;
    Raster raster; ///< Its depth buffers are those of the last scene drawn.
    Band band;     ///< The clip rectangle, set by `canvas_clip`.
    /// A background, or 0. The next `canvas_run_bands` first clears the pixels to it, and the depth buffers, so that
    /// each band is still in its thread's cache when it is drawn on.
    Argb pending_clear;
    Cleared cleared;
    float *depths;                       ///< Memory for the three depth buffers, allocated on first use.
    void *batch;                         ///< Memory for the `Batch` of passes_3d.c.
    InstanceRenderer *instance_renderer; ///< Created on first use, and freed when the size changes.
    DotRenderer *dot_renderer;           ///< Likewise.
    SdlFills *fills;
    Fonts *fonts;

    double cost; ///< Spent since `canvas_draw_scene` last began.
    /// The scene that is being drawn, until its whole cost has been estimated. Else NULL.
    const DrawList *unestimated;
    const View *view;
    bool is_estimate; ///< Drawing only adds to `cost`, and changes no buffer.
};

typedef void BandFunction(const void *data, Band *band);

/// The number of threads worth using for a job of this cost.
int canvas_thread_count(const Canvas *canvas, double cost);
/// `parallel_for`, on that many threads.
void canvas_run_jobs(const Canvas *canvas, double cost, LobJob *job, void *data, int count);
/// Divides the rows of `rect` into bands and calls `job` on each, on `canvas_thread_count` threads.
void canvas_run_bands(Canvas *canvas, PixelRect rect, double cost, BandFunction *job, const void *data);
/// The same with fewer bands, for work that is done twice where it crosses from one to the next.
void canvas_run_tall_bands(Canvas *canvas, PixelRect rect, double cost, BandFunction *job, const void *data);
/// Does a pending clear now.
void canvas_finish_clear(Canvas *canvas);
/// Adds to the picture's cost. False if the total is over budget, or is sure to be; a cost of 0 only checks that.
bool canvas_add_cost(Canvas *canvas, double cost, LobError *error);
double line_cost(const ScreenLine *line);
/// The cost of filling a rectangle, given in pixels.
double rect_cost(const Canvas *canvas, LobVec2 min, LobVec2 max);
double triangle_cost(const Canvas *canvas, const ScreenTriangle *triangle);

/// Clears to the background, and draws all 3D commands except labels.
bool draw_3d_passes(Canvas *canvas, const DrawList *list, const View *view, LobError *error);
/// Draws the labels, then the 2D layer.
bool draw_overlay(Canvas *canvas, const DrawList *list, const View *view, LobError *error);

// The functions of this group take units, not pixels, and add to the picture's cost.

/// Only adds coverage; the caller composites it.
void cover_line_2d(Canvas *canvas, LobVec2 a, LobVec2 b, const Style *style);
/// `outline` is the width of the outline; 0 fills the box.
void draw_rounded_box(Canvas *canvas, RoundedBox box, double outline, Argb color);
/// Each point is `stride` doubles, of which the first two are x and y.
void fill_polygon(Canvas *canvas, const double *points, size_t stride, size_t count, Argb color);
void draw_text_line(Canvas *canvas, LobVec2 corner, TextLine line, Argb color);

bool can_draw_dots(LineStyle style);
bool draw_dots(Canvas *canvas, const Projection *projection, Positions positions, LineStyle style, LobError *error);
void dot_renderer_destroy(DotRenderer *renderer);

bool can_splat_instances(const LobMeshData *mesh, LineStyle style);
/// Draws the instances, and returns the `needs_lines` flag of each (see instances.h), valid until the next call. NULL
/// on failure.
const uint8_t *splat_instances(Canvas *canvas, const Projection *projection, const LobMeshData *mesh,
                               Positions positions, LineStyle style, LobError *error);
void instance_renderer_destroy(InstanceRenderer *renderer);

SdlFills *sdl_fills_create(void);
void sdl_fills_destroy(SdlFills *fills);

#endif
