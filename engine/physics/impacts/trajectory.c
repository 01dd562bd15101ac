#include "physics/impacts/trajectory.h"

enum { MAX_STRAIN = 512, MAX_STALLS = 8 };

void mover_start(Mover *mover, const Traveller *traveller, LobVec3 acceleration, LobFlight flight, Footing footing) {
    mover->traveller = *traveller;
    mover->acceleration = acceleration;
    mover->flight = flight;
    mover->footing = footing;
    mover->time = 0;
    mover->crowded = false;
    mover->arcs = mover->strain = mover->stalls = 0;
}

static Dynamics dynamics_in_air(const Mover *mover) {
    return world_dynamics(mover->traveller.world, mover->traveller.material, mover->acceleration);
}

static Dynamics dynamics_on(const Mover *mover, const Collider *collider) {
    Dynamics dynamics = dynamics_in_air(mover);
    dynamics.sliding = true;
    dynamics.normal = mover->footing.normal;
    dynamics.face_velocity = collider->velocity;
    dynamics.friction = surface_of(&mover->traveller, collider).friction;
    return dynamics;
}

/// Whether the mover still lies on its footing; if so, rounding is taken out of that.
static bool keep_footing(Mover *mover, Obstacle *under) {
    LobFlight *flight = &mover->flight;
    if (!obstacle_under(&mover->traveller, mover->footing, flight->position, under)) return false;
    Gap gap = gap_to(under, mover->traveller.form, flight->position, mover->time);
    if (!gap.flat || fabs(gap.distance) > 2 * under->piece.slack ||
        lob_vec3_dot(gap.normal, mover->footing.normal) < 1 - 1e-12)
        return false;
    LobVec3 relative = lob_vec3_sub(flight->velocity, under->collider->velocity);
    double opening = lob_vec3_dot(relative, gap.normal);
    if (fabs(opening) > 1e-9 * (1 + largest_component(relative))) return false;
    mover->footing.normal = gap.normal;
    if (fabs(gap.distance) > under->piece.slack / 64 || under->piece.shape->kind == LOB_SHAPE_PLANE)
        flight->position = lob_vec3_add_scaled(flight->position, gap.normal, -gap.distance);
    flight->velocity = lob_vec3_add_scaled(flight->velocity, gap.normal, -opening);
    return true;
}

static double time_on_face(const Mover *mover, const Obstacle *under) {
    if (under->piece.shape->kind == LOB_SHAPE_PLANE) return INFINITY;
    LobPlane borders[MAX_BORDERS];
    int count = face_borders(&under->piece, mover->traveller.form, mover->footing.normal, borders);
    Path path;
    path_past(&path, under->collider, &mover->arc, mover->time);
    double slack = under->piece.slack, first = INFINITY;
    for (int i = 0; i < count; i++) {
        // Well past the border, so that the next plan sees that it has left.
        borders[i].point = lob_vec3_add_scaled(borders[i].point, borders[i].normal, -4 * slack);
        first = lesser(first, arc_crossing(&path.arc, borders[i], slack, mover->span));
    }
    return first;
}

/// Starts a sliding arc, unless the forces lift the mover off the face.
static bool begin_slide(Mover *mover, const Obstacle *under, double limit) {
    Dynamics dynamics = dynamics_on(mover, under->collider);
    mover->arc = arc_begin(&dynamics, mover->flight, limit, mover->arcs);
    LobVec3 acceleration = mover->arc.acceleration;
    return lob_vec3_dot(acceleration, dynamics.normal) <=
           1e-12 * (largest_component(acceleration) + largest_component(dynamics.push));
}

typedef struct Lookout {
    Mover *mover;
    Search search;
    const Obstacle *under;
    bool inside;
} Lookout;

static void look_at(void *data, const Obstacle *obstacle) {
    Lookout *lookout = data;
    Mover *mover = lookout->mover;
    Search *search = &lookout->search;
    const Obstacle *under = lookout->under;
    if (under && under->collider == obstacle->collider && under->piece.triangle == obstacle->piece.triangle) return;
    Meeting meeting;
    bool meets = sweep_obstacle(obstacle, mover->traveller.form, &mover->arc, mover->time,
                                search->probe.limit * search->duration, &meeting);
    lookout->inside |= meeting.start_distance < -2 * obstacle->piece.slack;
    if (!meets) return;
    mover->event = MOVER_MEETS;
    mover->impact = (Impact){*obstacle, meeting};
    mover->span = meeting.time;
    search->probe.limit = meeting.proven / search->duration;
}

/// False if the mover is inside something.
static bool try_plan(Mover *mover, double end) {
    double limit = greater(end - mover->time, 0);
    Obstacle under;
    bool sliding = mover->footing.collider != NONE && keep_footing(mover, &under) && begin_slide(mover, &under, limit);
    if (!sliding) {
        Dynamics dynamics = dynamics_in_air(mover);
        mover->footing = NO_FOOTING;
        mover->arc = arc_begin(&dynamics, mover->flight, limit, mover->arcs);
    }
    mover->span = mover->arc.duration;
    if (sliding) mover->span = lesser(mover->span, time_on_face(mover, &under));
    mover->event = mover->span < limit ? MOVER_GOES_ON : MOVER_ARRIVES;
    if (mover->span == 0) return true;
    Lookout lookout = {mover, search_along(&mover->traveller, &mover->arc, mover->time, mover->span),
                       sliding ? &under : NULL};
    search_obstacles(&lookout.search, look_at, &lookout);
    return !lookout.inside;
}

void mover_plan(Mover *mover, double end) {
    if (mover->crowded || try_plan(mover, end)) return;
    mover_strain(mover, 1);
    if (!escape(&mover->traveller, &mover->flight.position, mover->time) || !try_plan(mover, end))
        mover->crowded = true;
}

void mover_advance(Mover *mover, double span) {
    const double instant = 1e-6;
    if (span > 0) mover->flight = arc_at(&mover->arc, span);
    if (span > instant || span * largest_component(mover->flight.velocity) > 1e-4) mover->stalls = 0;
    mover->time += span;
}

void mover_strain(Mover *mover, int amount) {
    mover->arcs = 0;
    mover->strain += amount;
    mover->crowded |= mover->strain > MAX_STRAIN || ++mover->stalls > MAX_STALLS;
}

/// For a mover that leans on an edge: a flat face that holds it the same way.
static Footing face_beside(const Mover *mover, LobVec3 normal) {
    Touches near;
    find_touches(&mover->traveller, mover->flight.position, mover->time, 0, &near);
    for (const Touch *touch = near.touches; touch < near.touches + near.count; touch++)
        if (touch->gap.flat && lob_vec3_dot(touch->gap.normal, normal) > 0.9) return touch->footing;
    return NO_FOOTING;
}

static void lean(Mover *mover) {
    const Gap *gap = &mover->impact.meeting.gap;
    mover->footing = gap->flat ? footing_on(&mover->impact.obstacle, gap->normal) : face_beside(mover, gap->normal);
    const Collider *collider = collider_at(mover->traveller.world, mover->footing.collider);
    if (!collider) {
        mover->crowded = true;
        return;
    }
    LobVec3 relative = lob_vec3_sub(mover->flight.velocity, collider->velocity);
    // Only what rounding and the slack let in is taken out.
    double opening = lob_vec3_dot(relative, mover->footing.normal);
    if (gap->flat || fabs(opening) < 1e-6)
        mover->flight.velocity = lob_vec3_add_scaled(mover->flight.velocity, mover->footing.normal, -opening);
}

static void strike(Mover *mover, KnockFelt *felt, void *data) {
    const Meeting *meeting = &mover->impact.meeting;
    const Collider *collider = mover->impact.obstacle.collider;
    const Gap *gap = &meeting->gap;
    LobFlight *flight = &mover->flight;
    Surface surface = surface_of(&mover->traveller, collider);
    LobVec3 relative = lob_vec3_sub(flight->velocity, collider->velocity);
    flight->velocity = lob_vec3_add(collider->velocity, after_impact(surface, relative, gap->normal, meeting->closing));
    if (gap->flat && rebound_of(surface, meeting->closing) == 0)
        mover->footing = footing_on(&mover->impact.obstacle, gap->normal);
    if (felt)
        felt(data, &mover->traveller,
             &(Knock){collider, mover->time, meeting->closing, gap->point, gap->normal, flight->position});
}

void mover_meet(Mover *mover, double end, KnockFelt *felt, void *data) {
    mover_advance(mover, mover->span);
    const Meeting *meeting = &mover->impact.meeting;
    if (mover->event == MOVER_ARRIVES) mover->time = end;
    else if (mover->event == MOVER_GOES_ON) {
        if (mover->span == mover->arc.duration) mover->arcs++;
        else mover->crowded |= ++mover->strain > MAX_STRAIN;
    } else {
        mover_strain(mover, meeting->unfinished ? 16 : 1);
        if (meeting->unfinished) return;
        mover->flight.position =
            lob_vec3_add_scaled(mover->flight.position, meeting->gap.normal, -meeting->gap.distance);
        if (meeting->closing > 0) strike(mover, felt, data);
        else lean(mover);
    }
}

bool mover_rests(const Mover *mover) {
    const Collider *collider = collider_at(mover->traveller.world, mover->footing.collider);
    LobVec3 still = collider ? collider->velocity : lob_vec3(0, 0, 0), velocity = mover->flight.velocity;
    if (largest_component(lob_vec3_sub(velocity, still)) > 1e-12 * largest_component(still)) return false;
    Dynamics dynamics = collider ? dynamics_on(mover, collider) : dynamics_in_air(mover);
    return largest_component(dynamics_acceleration(&dynamics, velocity)) <= 1e-13 * largest_component(dynamics.push);
}
