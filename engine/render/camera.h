/// The scene's camera, the user's orbit applied to that camera, and the resulting view.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include <lob/shape.h>

/// Factors on the default speed of each gesture; 0 turns the gesture off.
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

/// The user's change of viewpoint. It is relative to the scene's camera, so that it survives reloads and follows a
/// moving camera. All zeros is no change.
typedef struct Orbit {
    double yaw, pitch;
    double zoom; ///< The logarithm of the factor on the distance to the target.
    LobVec3 pan;
} Orbit;

/// A camera and an orbit, resolved for one screen size. Screen positions are in *units* from the top left; a unit is
/// one pixel at scale 1.
typedef struct View {
    LobVec2 size;
    LobVec3 eye, target;
    LobQuat rotation; ///< Rotates -Z to the view direction.
    bool is_ortho;
    double near, far;
    LobMatrix view, projection, clip; ///< `clip` is projection * view.
} View;

Camera camera_default(void);
View camera_view(const Camera *camera, Orbit orbit, LobVec2 size);

/// Projects a world point to the screen. False if it is not in front of the eye, or has no finite position there.
bool view_project(const View *view, LobVec3 point, LobVec2 *position, double *units_per_metre);
LobRay view_ray(const View *view, LobVec2 position);

// The user's gestures. Drags are in screen units.

Orbit orbit_turned(Orbit orbit, const Camera *camera, LobVec2 drag);
/// Positive notches move closer.
Orbit orbit_dollied(Orbit orbit, const Camera *camera, double notches);
/// Points at the target's depth stay under the pointer.
Orbit orbit_panned(Orbit orbit, const Camera *camera, LobVec2 size, LobVec2 drag);

#endif
