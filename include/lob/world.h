/// A world of bodies, the colliders they meet and the links between them.
///
/// Each is made from a definition, which starts from its `lob_default_` function, and is known by a handle. `get`
/// returns the current definition, and `set` replaces it. A handle may be used after its object is removed, but not
/// after its world is destroyed. With such a stale handle, `get` gives the defaults, `set` fails and anything else does
/// nothing. A zeroed handle is stale.
#ifndef LOB_WORLD_H
#define LOB_WORLD_H

#include <lob/flight.h>
#include <lob/shape.h>

LOB_BEGIN_API

/// The largest magnitude of any number in a definition. It is also the fastest rebound, and its inverse is the least
/// mass.
#define LOB_MAX_MAGNITUDE 1e12
/// The lowest `rest_speed`, in m/s.
#define LOB_MIN_REST_SPEED 1e-4
/// The longest step or prediction, in seconds.
#define LOB_MAX_STEP 86400.0
/// The most bodies, colliders, links or particle sets in one world, each counted separately.
#define LOB_MAX_MEMBERS 4000000
/// The most hits in one step or prediction.
#define LOB_MAX_HITS 4000000

typedef struct LobWorld LobWorld;

/// `index` is below the most objects of its kind that the world has held at once, and is reused after removal.
typedef struct LobId {
    LobWorld *world;
    uint32_t index, generation;
} LobId;

typedef struct LobBody {
    LobId id;
} LobBody;

typedef struct LobCollider {
    LobId id;
} LobCollider;

typedef struct LobLink {
    LobId id;
} LobLink;

/// A body or a collider. The handle that does not apply is zeroed.
typedef struct LobOther {
    LobBody body;
    LobCollider collider;
} LobOther;

// Worlds.

typedef struct LobWorldDef {
    LobVec3 gravity, wind;
} LobWorldDef;

typedef struct LobHit {
    LobBody body; ///< Of two bodies, the older.
    LobOther other;
    double time;      ///< On the world's clock.
    LobVec3 point;    ///< Where they touched.
    LobVec3 normal;   ///< Points at `body`.
    LobVec3 position; ///< Of `body`.
    double speed;     ///< The closing speed.
} LobHit;

LobWorldDef lob_default_world(void);
LobWorld *lob_world_create(const LobContext *context, const LobWorldDef *def, LobError *error);
/// NULL is ignored.
void lob_world_destroy(LobWorld *world);
LobWorldDef lob_world_get(const LobWorld *world);
bool lob_world_set(LobWorld *world, const LobWorldDef *def, LobError *error);
double lob_world_time(const LobWorld *world);

/// `dt` is 0 to LOB_MAX_STEP. If memory or room for hits runs out, the step ends early with the world still usable.
bool lob_world_step(LobWorld *world, double dt, LobError *error);
/// Continues the last step by `dt`, keeping its hits. A host can use it to get control back during a long step.
bool lob_world_extend_step(LobWorld *world, double dt, LobError *error);
/// The last step's impacts and entries into sensors, in time order. Valid until the next step.
const LobHit *lob_world_hits(const LobWorld *world, size_t *count);
/// A hash of every position and velocity, bit for bit. Runs that agree have the same hash.
uint64_t lob_world_hash(const LobWorld *world);

// Bodies.

/// How something flies and lands: what bodies and particles have in common.
typedef struct LobMaterial {
    double gravity_scale, drag, quadratic_drag, brake; ///< As in LobForces.
    double bounce;                                     ///< The share of the closing speed that comes back.
    double friction;                                   ///< Coulomb's coefficient.
    double rest_speed;                                 ///< A slower rebound is dropped. At least LOB_MIN_REST_SPEED.
} LobMaterial;

/// An axis-aligned box if `size` is not zero, else a sphere if `radius` is not zero, else a point.
typedef struct LobBodyDef {
    LobVec3 position, velocity, acceleration;
    double radius;
    LobVec3 size;
    double mass;
    LobMaterial material;
    bool solid;     ///< Points, and bodies that are not solid, meet only colliders.
    uint32_t group; ///< Members of one group never meet. 0 is no group.
    LobQuat rotation;
    LobVec3 spin; ///< Radians a second, in world space. It only turns `rotation`.
} LobBodyDef;

typedef struct LobContact {
    LobOther other;
    LobVec3 point, normal; ///< `normal` points at the body.
} LobContact;

LobBodyDef lob_default_body(void);
/// The handle is zeroed on failure, here and for the other kinds.
LobBody lob_body_create(LobWorld *world, const LobBodyDef *def, LobError *error);
/// Also removes its links, and the colliders that have it as their parent.
void lob_body_remove(LobBody body);
bool lob_body_exists(LobBody body);
LobBodyDef lob_body_get(LobBody body);
bool lob_body_set(LobBody body, const LobBodyDef *def, LobError *error);
/// Adds `impulse` / mass to the velocity.
bool lob_body_impulse(LobBody body, LobVec3 impulse, LobError *error);
/// What held the body up at the end of the last step, within 50 degrees of level. False if nothing did.
bool lob_body_ground(LobBody body, LobOther *ground);
/// Whether the body is still, relative to what supports it.
bool lob_body_resting(LobBody body);
/// Returns how many things the body touches, and fills in as many as there is room for.
size_t lob_body_contacts(LobBody body, LobContact *contacts, size_t capacity);

/// Iterates in order of creation, as do the functions for the other kinds:
/// `for (LobBody b = lob_world_first_body(world); lob_body_exists(b); b = lob_body_next(b))`.
LobBody lob_world_first_body(LobWorld *world);
LobBody lob_body_next(LobBody body);

// Colliders.

typedef struct LobColliderDef {
    LobShape shape;   ///< The collider retains the shape; `get` returns it without retaining.
    LobVec3 position; ///< Offsets the shape, from the parent's position if there is a parent.
    LobVec3 velocity; ///< Moves `position`.
    LobBody parent;   ///< A body that the collider follows, without turning, and never hits.
    double bounce_scale, friction_scale;
    bool sensor; ///< A sensor stops nothing, and reports one hit when a body enters.
    uint32_t group;
} LobColliderDef;

/// The floor: the plane through the origin that faces +Y.
LobColliderDef lob_default_collider(void);
LobCollider lob_collider_create(LobWorld *world, const LobColliderDef *def, LobError *error);
void lob_collider_remove(LobCollider collider);
bool lob_collider_exists(LobCollider collider);
LobColliderDef lob_collider_get(LobCollider collider);
bool lob_collider_set(LobCollider collider, const LobColliderDef *def, LobError *error);
/// How far the shape is moved in world space: `position`, plus the parent's.
LobVec3 lob_collider_offset(LobCollider collider);
/// Returns how many bodies were in a sensor at the end of the last step, and fills in as many as there is room for,
/// oldest first.
size_t lob_collider_bodies(LobCollider collider, LobBody *bodies, size_t capacity);
LobCollider lob_world_first_collider(LobWorld *world);
LobCollider lob_collider_next(LobCollider collider);

// Links.

typedef enum LobLinkKind { LOB_LINK_SPRING, LOB_LINK_ROD, LOB_LINK_ROPE } LobLinkKind;

typedef struct LobLinkDef {
    LobLinkKind kind;
    LobBody a, b;
    LobVec3 anchor;            ///< The fixed end, if `b` is zeroed.
    double length;             ///< Negative means the current distance.
    double stiffness, damping; ///< A spring's, in N/m and N s/m.
} LobLinkDef;

LobLinkDef lob_default_link(LobLinkKind kind);
LobLink lob_link_create(LobWorld *world, const LobLinkDef *def, LobError *error);
void lob_link_remove(LobLink link);
bool lob_link_exists(LobLink link);
LobLinkDef lob_link_get(LobLink link);
bool lob_link_set(LobLink link, const LobLinkDef *def, LobError *error);
/// The positions of the link's two ends.
void lob_link_ends(LobLink link, LobVec3 *a, LobVec3 *b);
LobLink lob_world_first_link(LobWorld *world);
LobLink lob_link_next(LobLink link);

// Queries.

typedef struct LobCast {
    LobRay ray;
    double radius; ///< Of a sphere swept along the ray; may be 0.
    const LobOther *ignore;
    size_t ignore_count;
} LobCast;

typedef struct LobCastHit {
    LobOther other;
    LobVec3 point, normal;
    double distance; ///< Along the ray.
} LobCastHit;

/// The first body or collider in the way. It skips sensors, and whatever contains the origin.
bool lob_world_raycast(LobWorld *world, const LobCast *cast, LobCastHit *hit);
/// Returns how many bodies have some part within `radius` of `point`. They are filled in, oldest first, if there is
/// room for all of them.
size_t lob_world_near(LobWorld *world, LobVec3 point, double radius, LobBody *bodies, size_t capacity);

/// A prediction of one body among a world's colliders, which keep their current velocities. Other bodies and links are
/// left out. It is a separate world, allocated from `context`: step it, read its hits and destroy it. Its colliders are
/// copies, and `lob_forecast_collider` gives the original of each.
typedef struct LobForecast {
    LobWorld *world;
    LobBody body;
} LobForecast;

/// `original` is the body that `def` describes, or a zeroed handle. Colliders that have it as their parent are left
/// out.
bool lob_world_forecast(LobWorld *world, const LobContext *context, const LobBodyDef *def, LobBody original,
                        LobForecast *forecast, LobError *error);
LobCollider lob_forecast_collider(LobCollider collider);

LOB_END_API

#endif
