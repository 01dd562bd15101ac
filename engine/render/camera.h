/// The scene's camera, the user's orbit on top of it, and the view that the two make.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include <lob/shape.h>

/// Multiples of the usual speeds; 0 turns a gesture off.
typedef struct OrbitSpeeds {
    double rotate, zoom, pan;
} OrbitSpeeds;

typedef struct Camera {
    LobVec3 position, target, up;
    double fov, near, far;
    double ortho; ///< The view's height in metres, or 0 for perspective.
    bool orbits;  ///< False leaves the mouse to the scene.
    OrbitSpeeds speeds;
} Camera;

/// An offset from the scene's camera, so that it survives reloads and follows a moving one. Zero is no offset.
typedef struct Orbit {
    double yaw, pitch;
    double zoom; ///< The logarithm of the factor on the distance to the target.
    LobVec3 pan;
} Orbit;

/// Positions on screen are in units from the top left. A unit is one pixel at scale 1.
typedef struct View {
    LobVec2 size;
    LobVec3 eye, target;
    LobQuat rotation; ///< Takes -Z to the direction of sight.
    bool is_ortho;
    double near, far;
    LobMatrix view, projection, clip; ///< `clip` is projection * view.
} View;

Camera camera_default(void);
View camera_view(const Camera *camera, Orbit orbit, LobVec2 size);

/// False if the point is not ahead of the eye.
bool view_project(const View *view, LobVec3 point, LobVec2 *position, double *units_per_metre);
LobRay view_ray(const View *view, LobVec2 position);

// The user's gestures. Drags are in units.

Orbit orbit_turned(Orbit orbit, const Camera *camera, LobVec2 drag);
/// Positive notches move closer.
Orbit orbit_dollied(Orbit orbit, const Camera *camera, double notches);
/// What lies at the target's depth stays under the pointer.
Orbit orbit_panned(Orbit orbit, const Camera *camera, LobVec2 size, LobVec2 drag);

#endif
