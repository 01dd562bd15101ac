/// The inside of a canvas, for the files that draw on it.
#ifndef RENDER_RASTER_CANVAS_PRIVATE_H
#define RENDER_RASTER_CANVAS_PRIVATE_H

#include "render/assets/fonts.h"
#include "render/project/projection.h"
#include "render/raster/canvas.h"
#include "render/raster/raster.h"

/// Rasterising cannot be interrupted, so a picture that would take many seconds is refused. Work is counted in pixels
/// touched, and each mark counts for some too.
#define MAX_PICTURE_WORK 4e9

typedef struct Fills Fills;
typedef struct Stamper Stamper;

struct Canvas {
    LobContext context;
    const Kernels *kernels;
    double scale;
    Raster raster;    ///< Its depths are those of the last scene.
    Band band;        ///< What `canvas_clip` allows.
    float *depths;    ///< Room for all three, from the first scene that needs any.
    void *marks;      ///< Room for a batch.
    double work;      ///< Since the last scene began.
    Stamper *stamper; ///< From the first swarm at this size.
    Fills *fills;
    Fonts *fonts;
};

/// How many threads `work` is worth.
int canvas_threads(const Canvas *canvas, double work);
/// Shares out the rows of `area`, in bands, among as many threads as `work` is worth.
void canvas_run_bands(const Canvas *canvas, Area area, double work, void (*job)(const void *data, Band *band),
                      const void *data);
/// Adds to the work, and says whether that is still within the limit.
bool canvas_afford(Canvas *canvas, double work, LobError *error);
double stroke_work(const Stroke *stroke);
/// The work of filling a rectangle, given in pixels.
double area_work(const Canvas *canvas, LobVec2 min, LobVec2 max);
double facet_work(const Canvas *canvas, const Facet *facet);

/// The background and everything in the world but labels.
bool paint_world(Canvas *canvas, const DrawList *list, const View *view, LobError *error);
/// Labels, then the 2D layer.
bool paint_overlay(Canvas *canvas, const DrawList *list, const View *view, LobError *error);

// These take units, and add to the work.

void cover_line(Canvas *canvas, LobVec2 a, LobVec2 b, double width);
/// An outline, or all of it if `outline` is 0.
void paint_box(Canvas *canvas, RoundedBox box, double outline, Paint paint);
/// `points` has x and y every `stride` doubles.
void paint_polygon(Canvas *canvas, const double *points, size_t stride, size_t count, Paint paint);
void paint_text(Canvas *canvas, LobVec2 corner, TextLine line, Paint paint);

/// Whether stamps can draw a swarm of that mesh, or of dots if it is NULL.
bool can_stamp(const LobMeshData *mesh, Pen pen);
/// Returns a flag for each particle that was left out as too large, valid until the next call; or NULL on failure.
const uint8_t *paint_swarm(Canvas *canvas, const Lens *lens, const LobMeshData *mesh, Places places, Pen pen,
                           LobError *error);
void stamper_destroy(Stamper *stamper);

Fills *fills_create(void);
void fills_destroy(Fills *fills);
/// Call before the pixels move.
void fills_forget_pixels(Fills *fills);

#endif
