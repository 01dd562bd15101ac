/// The tube builder: a circle swept along a curve.
#include "base/context.h"
#include "mesh/build/grid.h"

/// A frame on the curve. `across` is perpendicular to `tangent`.
typedef struct Frame {
    LobVec3 center, tangent, across;
} Frame;

typedef struct Tube {
    Frame *frames;
    double radius;
    int segments, slices;
} Tube;

/// Parallel transport: turns the previous frame by the shortest rotation between the tangents, to minimise twist.
static Frame transport_frame(const Frame *previous, const LobCurve *curve, double t) {
    LobVec3 tangent = lob_curve_tangent(curve, t);
    if (lob_vec3_is_zero(tangent)) tangent = previous->tangent;
    LobVec3 across = lob_quat_rotate(lob_quat_between(previous->tangent, tangent), previous->across);
    return (Frame){lob_curve_at(curve, t), tangent, lob_vec3_normalized(across)};
}

/// Round a closed curve, the last frame comes back twisted against the first. Spreads the correction evenly.
static void distribute_twist(Frame *frames, int segments) {
    double twist = lob_vec3_signed_angle(frames[segments].across, frames->across, frames->tangent);
    for (int i = 1; i < segments; i++)
        frames[i].across =
            lob_quat_rotate(lob_quat_axis_angle(frames[i].tangent, twist * i / segments), frames[i].across);
    frames[segments] = frames[0];
}

static void compute_frames(Frame *frames, int segments, const LobCurve *curve) {
    static const Frame upright = {.tangent = {0, 1, 0}, .across = {-1, 0, 0}};
    for (int i = 0; i <= segments; i++) {
        double t = lob_curve_parameter(curve, lob_curve_length(curve) * ((double)i / segments));
        frames[i] = transport_frame(i > 0 ? &frames[i - 1] : &upright, curve, t);
    }
    if (lob_curve_is_closed(curve)) distribute_twist(frames, segments);
}

static GridPoint tube_point(const void *data, int column, int row) {
    const Tube *tube = data;
    const Frame *frame = &tube->frames[row];
    LobVec2 around = unit_circle_point(2 * LOB_PI * (column % tube->slices) / tube->slices);
    LobVec3 normal = lob_vec3_add_scaled(lob_vec3_scale(frame->across, around.x),
                                         lob_vec3_cross(frame->tangent, frame->across), around.y);
    return (GridPoint){lob_vec3_add_scaled(frame->center, normal, tube->radius),
                       normal,
                       {(double)column / tube->slices, (double)row / tube->segments}};
}

LobMesh *lob_mesh_tube(const LobContext *context, const LobCurve *curve, double radius, int segments, int slices,
                       LobError *error) {
    MeshDraft draft = draft_start(context, error);
    bool closed = lob_curve_is_closed(curve);
    draft_check_size(&draft, "radius", radius);
    draft_check_count(&draft, "segments", segments, closed ? 3 : 1);
    draft_check_count(&draft, "slices", slices, 3);
    if (lob_curve_length(curve) == 0) draft_fail(&draft, "the curve has no length");
    if (!draft_check_triangles(&draft, 2.0 * segments * slices)) return draft_finish(&draft);
    Tube tube = {memory_allocate(&draft.scratch, segments + 1, sizeof(Frame)), radius, segments, slices};
    if (draft_check_memory(&draft, tube.frames)) compute_frames(tube.frames, segments, curve);
    draft_add_grid(&draft, slices, segments, tube_point, &tube);
    if (!closed) {
        draft_add_cap(&draft, slices, segments, tube_point, &tube);
        draft_add_cap(&draft, slices, 0, tube_point, &tube);
    }
    memory_free(&draft.scratch, tube.frames, segments + 1, sizeof(Frame));
    return draft_finish(&draft);
}
