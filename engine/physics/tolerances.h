/// The tolerances of the physics, each with its unit and its reason. Those that only one file needs are in it.
///
/// The *linear tolerance* is the distance below which a separation is rounding. It grows with the distance from the
/// origin: see `tolerance_for` in collision/separation.h.
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

/// Seconds. A step is cut into slices no longer than this, but for rounding.
#define MAX_SLICE_DURATION (1.0 / 60)

// Rounding.

/// Ratio. A velocity or an acceleration this small, relative to the terms that it is the difference of, is zero.
#define RELATIVE_EPSILON 1e-13
/// Ratio. The same test for values that carry more rounding: slip after an impact, lift off a face, rest on a moving
/// face.
#define NEGLIGIBLE_RATIO 1e-12
/// m/s. A speed along a normal below this is rounding, so the two things stay in contact.
#define SPEED_EPSILON 1e-9
/// A component of a unit vector below this is zero, so the vector lies in the plane of the other axes.
#define AXIS_EPSILON 1e-9
/// A component of a normal below this is rounding.
#define ROUNDED_COMPONENT 1e-14
/// Metres. The square of a shorter length is close to underflow, so such a vector is not divided by its length.
#define MIN_SAFE_LENGTH 1e-150
/// Squared sine. Two edges that are closer to parallel give no separating axis.
#define MIN_CROSS_SQUARED 1e-12

// Directions, each as the cosine of an angle.

/// Two separating axes of one piece are the same axis.
#define SAME_AXIS_COSINE (1 - 1e-14)
/// Two normals belong to the same flat surface.
#define SAME_NORMAL_COSINE (1 - 1e-12)
/// Backing up from an overlap to the first touch has stayed on the same face.
#define SAME_FACE_COSINE (1 - 1e-9)
/// A normal has flipped, so rounding has carried the body through a thin piece.
#define OPPOSITE_FACE_COSINE (-0.999)
/// A flat face is close enough in direction to take over from an edge that a body rests against.
#define ADJACENT_FACE_COSINE 0.9
/// Two contacts between the same two things are one.
#define SAME_CONTACT_COSINE 0.9999
/// 50 degrees, the steepest slope that counts as ground.
#define MIN_GROUND_COSINE 0.6427876096865

// Flight.

/// Drag times seconds. Below this, drag changes no digit of a double.
#define MIN_DRAG_EFFECT 1e-16
/// Squared ratio. The error in acceleration within which an arc still follows its closed form.
#define CLOSED_FORM_TOLERANCE_SQUARED 1e-24
/// Ratio. A stop this little past the end of an arc is taken at the end, so that no trace of speed is left.
#define STOP_TOLERANCE 1e-9
/// The velocity error allowed in one Runge-Kutta step, as a fraction of (1 m/s + the speed).
#define INTEGRATION_TOLERANCE 1e-10
/// The same for a particle in the solver.
#define COARSE_INTEGRATION_TOLERANCE 1e-8
/// m/s. The velocity error allowed in one Runge-Kutta step of the particles' kernel.
#define PARTICLE_STEP_TOLERANCE 2e-7
/// Ratio. A Runge-Kutta step covers at most this much of the time to the next stop, since the forces jump there.
#define STEP_TO_STOP_RATIO 0.7
/// Radians. The error of a free tumble in one slice, which is rounding.
#define EXACT_TUMBLE_TOLERANCE 1e-17
/// Seconds. The shortest Runge-Kutta step. Steps shrink without limit near a stop, so an implicit step takes over.
#define MIN_FINE_STEP 1e-8
/// Seconds. Replaces MIN_FINE_STEP in a field, which may change greatly in a short way.
#define MIN_FIELD_STEP 1e-12
/// Radians. The most of an orbit that a fixed step may cover. Nearer an attractor, the pull on such a body fades.
#define MAX_ORBIT_ANGLE 0.25
/// Seconds. Replaces MIN_FINE_STEP once a flight has taken many arcs, so that the work is bounded.
#define MIN_COARSE_STEP 1e-4

// Collision.

/// Ratio. The linear tolerance for each metre of the largest coordinate: 256 times the precision of a double.
#define RELATIVE_TOLERANCE 0x1p-44
/// Metres. The linear tolerance is constant within this distance of the origin, at 7e-12 m.
#define MIN_TOLERANCE_SCALE 128
/// A multiple of the linear tolerance. A point gets this radius against boxes and triangles, so that it is clearly on
/// one side and cannot slip through a seam.
#define SKIN 16
/// Ratio to the size of two pieces. A smaller gap between them has no reliable direction.
#define MIN_GAP_RATIO 1e-9
/// Ratio. GJK stops when the distance is known to within this.
#define GJK_TOLERANCE 1e-12
/// Ratio to a piece's size. How far clear it is lifted, in the search for its shortest way out of another.
#define DESCENT_CLEARANCE 0.01
/// Ratio to the smaller box's size. An axis through two edges must separate them by this much more than a face does.
#define EDGE_AXIS_MARGIN 1e-3
/// Squared sine. Two boxes' edges that are closer to parallel give no axis.
#define MIN_EDGE_AXIS_SQUARED 1e-6
/// Seconds. An impact later than this, on a path with no time limit, is a miss.
#define MAX_IMPACT_TIME 1e30
/// Metres. Substepped points and particles this close to something are touching it.
#define CONTACT_MARGIN 1e-3
/// Metres. A free body, whose position is exact but for rounding, is reported as touching within this distance.
#define FREE_CONTACT_MARGIN 1e-8
/// Metres. A contact this close to the plane of another is part of the same flat surface.
#define COPLANAR_DISTANCE 1e-8
/// Ratio to the smaller body's size. Two free bodies that overlap by more go to the solver to be pushed apart.
#define ALLOWED_OVERLAP_RATIO 0.01
/// Ratio to the smaller body's size. In the solver, two things this close are touching, and an overlap this shallow is
/// left alone.
#define SLOP_RATIO 0.004

// Free bodies.

/// m/s. A slower rebound is no bounce, unless the material gives its own `rest_speed`.
#define DEFAULT_REST_SPEED 0.01
/// Seconds. An event that comes this soon after the last, and within STALL_DISTANCE, has made no progress.
#define STALL_TIME 1e-6
/// Metres. See STALL_TIME.
#define STALL_DISTANCE 1e-4
/// m/s. Coming off an edge onto a face, a normal speed below this came from the linear tolerance, and is removed.
#define EDGE_SPEED_EPSILON 1e-6
/// The inverse effective mass of two colliding bodies, times the larger mass. Below this, their supports wedge them,
/// and no impulse can part them.
#define MIN_INVERSE_MASS_RATIO 1e-6

// Sliding and the solver.

/// Sine. Two walls that are closer to parallel have no crease to slide along.
#define MIN_WEDGE_SINE 1e-6
/// Sine. Replaces MIN_WEDGE_SINE if a wall moves, since a narrow wedge that closes would eject a body at any speed.
#define MIN_MOVING_WEDGE_SINE 0.1
/// Squared volume spanned by unit normals. Below this, the block solver takes a set of contacts to be singular.
#define MIN_BLOCK_DETERMINANT 1e-8
/// Replaces MIN_BLOCK_DETERMINANT if the walls differ in velocity, for the reason of MIN_MOVING_WEDGE_SINE.
#define MIN_MOVING_BLOCK_DETERMINANT 0.01
/// Ratio to the unconstrained speed, or a wall's. The error in normal speed within which a contact is satisfied.
#define BLOCK_SOLVER_TOLERANCE 1e-10
/// Cosine. Depenetration ignores a direction whose dot product with a plane's normal is below this.
#define MIN_EXIT_COSINE 1e-6
/// Seconds. An instant shift is made as a move this short, in which colliders barely move.
#define SHIFT_DURATION 1e-9

// Particles.

/// m/s. Above this speed, a substepped particle that is speeding up is not put to rest.
#define MAX_CREEP_SPEED 1e-4
/// m/s. Adding and subtracting this rounds far smaller speeds to zero, before they become slow subnormal numbers.
#define FLUSH_SPEED 1e-100
/// Seconds. A particle expires this early, so that rounding in the world's clock cannot give it one more slice.
#define LIFE_TOLERANCE 1e-9

// Subtracted from a count before it is rounded up, so that rounding error cannot add one.

/// Slices in a step.
#define SLICE_COUNT_TOLERANCE 1e-6
/// Substeps in the rest of a particle's slice.
#define SUBSTEP_COUNT_TOLERANCE 1e-3
/// Points along the longest side of an emission grid.
#define LATTICE_COUNT_TOLERANCE 1e-9

// The public functions.

/// Ratio to a uniform solid's largest moment of inertia. A smaller one is raised to this.
#define MIN_INERTIA_RATIO 1e-6
/// kg m². A body with less cannot turn.
#define MIN_INERTIA 1e-60
/// Ratio to a slice. A collider with less of its `move_to` left has arrived.
#define ARRIVAL_TOLERANCE 1e-2
/// Seconds. A shorter step does nothing, since the solver divides by its length.
#define MIN_STEP 1e-100
/// How far the squared length of a plane's normal may be from 1.
#define PLANE_NORMAL_TOLERANCE 1e-9
/// How far the squared length of a ray's direction may be from 1.
#define RAY_DIRECTION_TOLERANCE 1e-6
/// Metres. A ray is cast this far past its end, since an impact is detected only once it is a linear tolerance deep.
#define RAY_END_MARGIN 1e-6
/// Ratio. Widens the squared radius of a body's bounding sphere, so that rounding culls no hit.
#define RAY_CULL_FACTOR 1.001
/// Cosine to a face's normal. A ray's distance is corrected for SKIN only above this, as the correction divides by it.
#define MIN_RAY_COSINE 1e-3

#endif
