#include "render/camera.h"

#include "base/elementary/real.h"

static const double RADIANS_PER_UNIT = 0.006, ZOOM_PER_NOTCH = 0.12, MAX_ZOOM = 12;
/// The orbit stops this many radians short of the poles, where up and the line of sight would coincide.
static const double POLE_MARGIN = 0.01;

Camera camera_default(void) {
    return (Camera){{4, 3.5, 7}, {0, 1, 0}, {0, 1, 0}, LOB_PI / 4, 0.05, 5000, 0, true, {1, 1, 1}};
}

/// The vector from the target to the eye; +Z if that is zero or not finite.
static LobVec3 eye_offset(const Camera *camera) {
    LobVec3 offset = lob_vec3_sub(camera->position, camera->target);
    return lob_vec3_is_zero(offset) || !lob_vec3_is_finite(offset) ? lob_vec3(0, 0, 1) : offset;
}

/// Limits `pitch` so that the eye does not pass over a pole. The scene's own camera may be on a pole already.
static double clamp_pitch(const Camera *camera, double pitch) {
    double from_top = lob_vec3_angle(eye_offset(camera), camera->up);
    return real_max(real_min(pitch, real_max(from_top - POLE_MARGIN, 0)), real_min(from_top - LOB_PI + POLE_MARGIN, 0));
}

static LobMatrix projection_matrix(const Camera *camera, double aspect, double zoom, double far) {
    double top = camera->ortho * zoom / 2;
    if (camera->ortho == 0) return lob_mat4_perspective(camera->fov, aspect, camera->near, far);
    return lob_mat4_ortho((LobViewVolume){-top * aspect, top * aspect, -top, top, camera->near, far});
}

View camera_view(const Camera *camera, Orbit orbit, LobVec2 size) {
    LobVec3 offset = eye_offset(camera);
    LobQuat look = lob_quat_look(lob_vec3_negate(offset), camera->up);
    LobQuat tilt = lob_quat_axis_angle(lob_quat_rotate(look, lob_vec3(1, 0, 0)), -clamp_pitch(camera, orbit.pitch));
    LobQuat turn = lob_quat_mul(lob_quat_axis_angle(camera->up, orbit.yaw), tilt);
    double zoom = real_exp(orbit.zoom);

    View view = {size, .rotation = lob_quat_mul(turn, look), .is_ortho = camera->ortho != 0, .near = camera->near};
    LobVec3 orbited = lob_vec3_scale(lob_quat_rotate(turn, offset), view.is_ortho ? 1 : zoom);
    view.target = lob_vec3_add(camera->target, orbit.pan);
    view.eye = lob_vec3_add(lob_vec3_add(camera->position, orbit.pan), lob_vec3_sub(orbited, offset));
    LobQuat inverse = lob_quat_conjugate(view.rotation);
    view.view = lob_mat4_compose((LobPose){lob_quat_rotate(inverse, lob_vec3_negate(view.eye)), inverse, {1, 1, 1}});
    // Backing away must not push the scene beyond the far plane.
    view.far = camera->far * real_max(zoom, 1);
    view.projection = projection_matrix(camera, size.x / size.y, zoom, view.far);
    view.clip = lob_matrix_mul(&view.projection, &view.view);
    return view;
}

/// Screen units per metre: at one metre from the eye, or at any depth in an orthographic view.
static double focal_length(const View *view) {
    return view->projection.m[1][1] * view->size.y / 2;
}

bool view_project(const View *view, LobVec3 point, LobVec2 *position, double *units_per_metre) {
    LobVec3 local = lob_quat_rotate(lob_quat_conjugate(view->rotation), lob_vec3_sub(point, view->eye));
    if (!(local.z < 0)) return false;
    double scale = focal_length(view) / (view->is_ortho ? 1 : -local.z);
    *position = lob_vec2(view->size.x / 2 + local.x * scale, view->size.y / 2 - local.y * scale);
    *units_per_metre = scale;
    return isfinite(position->x) && isfinite(position->y);
}

LobRay view_ray(const View *view, LobVec2 position) {
    LobVec3 across = lob_vec3(position.x - view->size.x / 2, view->size.y / 2 - position.y, 0);
    across = lob_quat_rotate(view->rotation, lob_vec3_scale(across, 1 / focal_length(view)));
    LobVec3 ahead = lob_quat_rotate(view->rotation, lob_vec3(0, 0, -1));
    if (view->is_ortho) return (LobRay){lob_vec3_add(view->eye, across), ahead, INFINITY};
    return (LobRay){view->eye, lob_vec3_normalized(lob_vec3_add(ahead, across)), INFINITY};
}

Orbit orbit_turned(Orbit orbit, const Camera *camera, LobVec2 drag) {
    double rate = RADIANS_PER_UNIT * camera->speeds.rotate;
    orbit.yaw = remainder(orbit.yaw - drag.x * rate, 2 * LOB_PI);
    orbit.pitch = clamp_pitch(camera, orbit.pitch + drag.y * rate);
    return orbit;
}

Orbit orbit_dollied(Orbit orbit, const Camera *camera, double notches) {
    orbit.zoom = real_min(real_max(orbit.zoom - notches * ZOOM_PER_NOTCH * camera->speeds.zoom, -MAX_ZOOM), MAX_ZOOM);
    return orbit;
}

Orbit orbit_panned(Orbit orbit, const Camera *camera, LobVec2 size, LobVec2 drag) {
    View view = camera_view(camera, orbit, size);
    double depth = view.is_ortho ? 1 : lob_vec3_length(eye_offset(camera)) * real_exp(orbit.zoom);
    LobVec3 across = lob_quat_rotate(view.rotation, lob_vec3(-drag.x, drag.y, 0));
    orbit.pan = lob_vec3_add_scaled(orbit.pan, across, camera->speeds.pan * depth / focal_length(&view));
    return orbit;
}
