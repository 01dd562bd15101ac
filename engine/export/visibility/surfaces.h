/// The triangles and discs of a picture, in screen-space BVHs, for finding what they hide by geometry and not by
/// pixels. `visible_lines.h` and `visible_fills.h` have the queries. Coordinates are in units.
#ifndef EXPORT_VISIBILITY_SURFACES_H
#define EXPORT_VISIBILITY_SURFACES_H

#include "export/visibility/intervals.h"
#include "export/visibility/polygon.h"
#include "geometry/bvh.h"
#include "render/project/projector.h"

enum { MAX_SURFACES = 5000000, MAX_VISIBILITY_TESTS = 1000000000 };

/// What a surface does to the things behind it.
typedef enum Opacity {
    OPACITY_SOLID,       ///< Hides them.
    OPACITY_BLANK,       ///< Hides them, and has the background's colour, so it need not be painted.
    OPACITY_HOLED,       ///< A texture with clear parts, or a disc's ring: hides lines where it is opaque.
    OPACITY_TRANSLUCENT, ///< Nothing.
    OPACITY_DIMMING,     ///< Dims lines, and is not painted.
} Opacity;

typedef struct Surface {
    union {
        Linear sides[3];
        ScreenDisc disc;
    };
    Linear reversed_z;
    Argb color;
    int32_t textured; ///< Its index in `Surfaces.textured`, or -1.
    Opacity opacity;
    bool is_disc;
    bool is_painted; ///< Set by whoever paints it.
} Surface;

typedef struct Texture {
    const Argb *pixels;
    bool has_holes;
} Texture;

typedef struct Surfaces {
    Projector projector;
    Arena arena;
    LobBounds frame; ///< The picture, with a margin for its widest line.
    Argb background;

    LIST(Surface) all;      ///< In the order in which the rasteriser draws them.
    LIST(LobBounds) bounds; ///< Of each one's part within the frame. The z is a `surfaces_nearness`.
    LIST(ScreenTriangle) textured;
    LIST(Texture) textures;
    Bvh faces, discs, dimming_faces; ///< Of what hides or dims. Their items are indices of `all`.
    size_t tests;                    ///< Counted toward MAX_VISIBILITY_TESTS.
} Surfaces;

/// Starts with none. Failure is sticky, and `surfaces_check` tells of it.
Surfaces surfaces_new(const DrawList *list, const View *view, LobError *error);
void surfaces_free(Surfaces *surfaces);
void surfaces_add_triangle(Surfaces *surfaces, const ScreenTriangle *triangle);
/// Adds those of the list's 3D passes.
void surfaces_add_scene(Surfaces *surfaces, const DrawList *list);
/// Builds the trees. Call it after the last surface is added, and before the first query.
bool surfaces_index(Surfaces *surfaces);
/// False, with the error set, if memory has run short, a limit has been passed or the user has interrupted.
bool surfaces_check(Surfaces *surfaces);

/// Grows with `reversed_z`, on the scale of x and y, which keeps the trees' boxes compact.
double surfaces_nearness(const Surfaces *surfaces, double reversed_z);
/// The surface's part within the frame. For a disc it is a polygon a little larger.
void surface_outline(const Surfaces *surfaces, const Surface *surface, Polygon *outline);
/// Writes the sides of a regular polygon that is `margin` outside the disc, and returns their number.
int disc_sides(const ScreenDisc *disc, double margin, Linear sides[MAX_CIRCLE_SIDES]);
/// Interpolates `uv` and `inverse_w`, with perspective.
ScreenVertex triangle_vertex_at(const ScreenTriangle *triangle, LobVec2 point);

#endif
