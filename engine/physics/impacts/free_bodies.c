/// Free bodies, from event to event. Each solid one waits in a queue, ordered by time and then by age, with the first
/// thing that will happen to it. An event predicts again only for the bodies in it.
#include "physics/impacts/trajectory.h"
#include "physics/state/slice.h"

enum { PAIR_STRAIN = 16 };

typedef struct Flyer {
    Mover mover;
    Body *body;
    uint32_t version; ///< Changes with its arc.
    uint32_t ticket;  ///< Of its one event in the queue that counts.
    /// The body that it meets before its own event, or NONE, as foreseen at `foreseen`.
    uint32_t partner, partner_version;
    double foreseen;
    Meeting meeting;
} Flyer;

typedef struct Event {
    double time;
    uint64_t serial;
    uint32_t flyer, ticket;
} Event;

typedef struct Traffic {
    Slice *slice;
    bool sensing;
    Grid *grid; ///< Where solid bodies may be in the rest of the slice.
    Flyer *flyers;
    size_t flyer_count, flyer_capacity;
    Event *queue;
    size_t event_count, event_capacity;
} Traffic;

// The queue, a binary heap.

static bool is_before(const Event *a, const Event *b) {
    return a->time != b->time ? a->time < b->time : a->serial < b->serial;
}

static void enqueue(Traffic *traffic, Event event) {
    if (!slice_reserve(traffic->slice, &traffic->queue, &traffic->event_capacity, traffic->event_count + 1,
                       sizeof event))
        return;
    size_t i = traffic->event_count++;
    for (; i > 0 && is_before(&event, &traffic->queue[(i - 1) / 2]); i = (i - 1) / 2)
        traffic->queue[i] = traffic->queue[(i - 1) / 2];
    traffic->queue[i] = event;
}

static Event dequeue(Traffic *traffic) {
    Event *queue = traffic->queue, first = queue[0], last = queue[--traffic->event_count];
    size_t i = 0;
    for (size_t child = 1; child < traffic->event_count; i = child, child = 2 * child + 1) {
        if (child + 1 < traffic->event_count && is_before(&queue[child + 1], &queue[child])) child++;
        if (!is_before(&queue[child], &last)) break;
        queue[i] = queue[child];
    }
    queue[i] = last;
    return first;
}

// One body.

static Role *role_of(const Traffic *traffic, const Body *body) {
    return &traffic->slice->roles[body->slot.index];
}

static void start_mover(const Slice *slice, const Body *body, Mover *mover) {
    Traveller traveller = body_traveller(slice->world, body);
    mover_start(mover, &traveller, body->def.acceleration, (LobFlight){body->def.position, body->def.velocity},
                body->footing);
}

static void sense(const Traffic *traffic, const Body *body, const Mover *mover, double span) {
    if (traffic->sensing) sense_along(traffic->slice, body, &mover->arc, mover->time, span);
}

/// Its footing; or, if that is a wall, a floor that it stands on as well.
static const Collider *ground_of(const Body *body, const Mover *mover) {
    const LobWorld *world = mover->traveller.world;
    if (mover->footing.collider == NONE) return NULL;
    LobVec3 up = up_for(world, &body->def.material, &body->def.acceleration);
    if (levelness(up, mover->footing.normal) > 0) return collider_at(world, mover->footing.collider);
    Touches near;
    find_touches(&mover->traveller, mover->flight.position, mover->time, 0, &near);
    for (const Touch *touch = near.touches; touch < near.touches + near.count; touch++) {
        LobVec3 relative = lob_vec3_sub(mover->flight.velocity, touch->collider->velocity);
        if (levelness(up, touch->gap.normal) > 0 && fabs(lob_vec3_dot(relative, touch->gap.normal)) < 1e-9)
            return touch->collider;
    }
    return NULL;
}

/// Ends a body's free motion: at the end of the slice, or as it joins the crowd.
static void settle(const Traffic *traffic, Body *body, const Mover *mover) {
    const LobWorld *world = traffic->slice->world;
    LobFlight flight = within_limits(mover->flight);
    body->def.position = flight.position;
    body->def.velocity = flight.velocity;
    body->footing = mover->footing;
    body->crowded = mover->crowded;
    body->riding = !mover->crowded && mover->footing.collider != NONE;
    if (mover->crowded) {
        Role *role = role_of(traffic, body);
        *role = (Role){PART_CROWDED, role->entry, NONE, mover->time};
        return;
    }
    body->ground = other_collider(world, ground_of(body, mover));
    body->resting = mover_rests(mover);
    body->asleep = body->resting && lob_vec3_is_zero(flight.velocity);
    body->calm = body->resting ? INFINITY : 0;
    body->holds.count = 0;
}

static void fly_alone(const Traffic *traffic, Body *body) {
    Slice *slice = traffic->slice;
    Mover mover;
    start_mover(slice, body, &mover);
    while (mover.time < slice->duration) {
        mover_plan(&mover, slice->duration);
        if (mover.crowded) break;
        sense(traffic, body, &mover, mover.span);
        mover_meet(&mover, slice->duration, report_knock, slice);
    }
    settle(traffic, body, &mover);
}

// Bodies that may meet.

static Flyer *flyer_of(const Traffic *traffic, const Body *body) {
    const Role *role = role_of(traffic, body);
    return role->part == PART_FREE ? &traffic->flyers[role->place] : NULL;
}

static Flyer *launch(Traffic *traffic, Body *body) {
    Role *role = role_of(traffic, body);
    role->part = PART_FREE;
    role->place = (uint32_t)traffic->flyer_count;
    Flyer *flyer = &traffic->flyers[traffic->flyer_count++];
    start_mover(traffic->slice, body, &flyer->mover);
    flyer->body = body;
    flyer->version = 1;
    flyer->ticket = 0;
    return flyer;
}

/// 0 while idle, and NONE once crowded.
static uint32_t version_of(const Traffic *traffic, const Body *body) {
    const Flyer *flyer = flyer_of(traffic, body);
    return flyer ? flyer->version : role_of(traffic, body)->part == PART_IDLE ? 0 : NONE;
}

/// Crowded bodies are expected to go straight on.
static Arc arc_of(const Traffic *traffic, const Body *body, double now) {
    const Flyer *flyer = flyer_of(traffic, body);
    if (flyer) return arc_from(&flyer->mover.arc, greater(now - flyer->mover.time, 0));
    double elapsed = now - role_of(traffic, body)->since;
    LobFlight flight = {lob_vec3_add_scaled(body->def.position, body->def.velocity, elapsed), body->def.velocity};
    return arc_straight(flight, traffic->slice->duration - now);
}

static LobBounds bounds_along(const Body *body, const Arc *arc, double span) {
    LobVec3 half = lob_vec3_add(body_form(body).half, arc_sag(arc, span));
    return bounds_join(bounds_around(arc->position, half), bounds_around(arc_at(arc, span).position, half));
}

static void enter_grid(const Traffic *traffic, const Body *body, LobBounds bounds) {
    Role *role = role_of(traffic, body);
    if (role->entry != NONE) grid_move(traffic->grid, role->entry, bounds);
    else role->entry = grid_add(traffic->grid, bounds, body->slot.index);
}

typedef struct Forecast {
    const Traffic *traffic;
    Flyer *flyer;
    Arc arc;
    double now, limit;
} Forecast;

static void consider(void *data, uint32_t index) {
    Forecast *forecast = data;
    const Traffic *traffic = forecast->traffic;
    Flyer *flyer = forecast->flyer;
    const Body *other = body_at(traffic->slice->world, index);
    if (other == flyer->body || !groups_meet(other->def.group, flyer->body->def.group)) return;
    const Flyer *fellow = flyer_of(traffic, other);
    double limit = forecast->limit;
    if (fellow) limit = greater(lesser(limit, fellow->mover.time + fellow->mover.span - forecast->now), 0);
    Arc arc = arc_of(traffic, other, forecast->now);
    Path path;
    path_between(&path, &forecast->arc, &arc);
    LobShape shape;
    Piece piece = piece_of_body(other, arc.position, &shape);
    Form form = flyer->mover.traveller.form;
    Meeting meeting;
    bool meets = sweep(&path, &piece, form, limit, &meeting);
    if (meeting.start_distance < -tolerated_overlap(form, body_form(other))) meeting = (Meeting){0};
    else if (!meets || (flyer->partner != NONE && meeting.time >= flyer->meeting.time)) return;
    flyer->partner = index;
    flyer->partner_version = version_of(traffic, other);
    flyer->meeting = meeting;
    forecast->limit = lesser(forecast->limit, meeting.proven);
}

/// Queues the flyer's next event. Returns where it may be until its own.
static LobBounds foresee(Traffic *traffic, Flyer *flyer, double now) {
    const Mover *mover = &flyer->mover;
    double own = mover->time + mover->span;
    Forecast forecast = {traffic, flyer, arc_of(traffic, flyer->body, now), now,
                         now == mover->time ? mover->span : greater(own - now, 0)};
    LobBounds bounds = bounds_along(flyer->body, &forecast.arc, forecast.limit);
    flyer->partner = NONE;
    flyer->foreseen = now;
    flyer->ticket++;
    grid_search(traffic->grid, bounds, consider, &forecast);
    if (flyer->partner != NONE || mover->event != MOVER_ARRIVES)
        enqueue(traffic, (Event){flyer->partner == NONE ? own : now + flyer->meeting.time, flyer->body->slot.serial,
                                 (uint32_t)(flyer - traffic->flyers), flyer->ticket});
    return bounds;
}

static void wait_in_grid(const Traffic *traffic, const Body *body) {
    const LobBodyDef *def = &body->def;
    LobVec3 half = body_form(body).half;
    LobVec3 end =
        lob_vec3_add_scaled(def->position, def->velocity, traffic->slice->duration - role_of(traffic, body)->since);
    enter_grid(traffic, body, bounds_join(bounds_around(def->position, half), bounds_around(end, half)));
}

typedef struct Alarm {
    Traffic *traffic;
    double now;
} Alarm;

static void foresee_again(void *data, uint32_t index) {
    const Alarm *alarm = data;
    Flyer *flyer = flyer_of(alarm->traffic, body_at(alarm->traffic->slice->world, index));
    if (flyer) foresee(alarm->traffic, flyer, alarm->now);
}

/// The mover's part of setting out anew, which all bodies in an event do before any looks at the others.
static void plan(const Traffic *traffic, Flyer *flyer) {
    flyer->version++;
    mover_plan(&flyer->mover, traffic->slice->duration);
    if (!flyer->mover.crowded) return;
    flyer->ticket++;
    settle(traffic, flyer->body, &flyer->mover);
    wait_in_grid(traffic, flyer->body);
}

static void look_ahead(Traffic *traffic, Flyer *flyer) {
    double now = flyer->mover.time;
    if (!flyer->mover.crowded) {
        enter_grid(traffic, flyer->body, foresee(traffic, flyer, now));
        return;
    }
    // Those that counted on its old arc must see the new one.
    Arc arc = arc_of(traffic, flyer->body, now);
    grid_search(traffic->grid, bounds_along(flyer->body, &arc, arc.duration), foresee_again, &(Alarm){traffic, now});
}

/// How the body's velocity answers an impulse along `direction`: its footing takes what goes into it.
static LobVec3 give_of(const Flyer *flyer, LobVec3 direction) {
    const Footing *footing = &flyer->mover.footing;
    bool backed = footing->collider != NONE && lob_vec3_dot(direction, footing->normal) < 0;
    return lob_vec3_scale(backed ? across(direction, footing->normal) : direction, 1 / flyer->body->def.mass);
}

static void exchange(Flyer *a, Flyer *b, LobVec3 direction, double impulse) {
    LobVec3 *first = &a->mover.flight.velocity, *second = &b->mover.flight.velocity;
    *first = lob_vec3_add_scaled(*first, give_of(a, direction), impulse);
    *second = lob_vec3_add_scaled(*second, give_of(b, lob_vec3_negate(direction)), impulse);
}

/// The relative speed along `direction` that a unit impulse makes.
static double mobility(const Flyer *a, const Flyer *b, LobVec3 direction) {
    return lob_vec3_dot(lob_vec3_sub(give_of(a, direction), give_of(b, lob_vec3_negate(direction))), direction);
}

/// False if the two have nowhere to go.
static bool collide(Slice *slice, Flyer *a, Flyer *b) {
    const LobFlight *first = &a->mover.flight, *second = &b->mover.flight;
    Gap gap = a->meeting.gap;
    Surface surface = surface_between(&a->body->def.material, &b->body->def.material);
    double closing = a->meeting.closing, normal_mobility = mobility(a, b, gap.normal);
    if (normal_mobility * greater(a->body->def.mass, b->body->def.mass) < 1e-6) return false;
    gap.point = lob_vec3_add(gap.point, second->position);
    LobVec3 positions[] = {first->position, second->position};
    report_hit(slice, pair_hit(slice->world, a->body, b->body, positions, &gap, a->mover.time, closing));
    exchange(a, b, gap.normal, (closing + rebound_of(surface, closing)) / normal_mobility);
    LobVec3 slip = across(lob_vec3_sub(second->velocity, first->velocity), gap.normal);
    double speed = lob_vec3_length(slip);
    if (surface.friction == 0 || speed < 1e-12 * closing) return true;
    LobVec3 direction = lob_vec3_scale(slip, 1 / speed);
    double most = surface.friction * (1 + surface.bounce) * closing / normal_mobility;
    exchange(a, b, direction, lesser(most, speed / mobility(a, b, direction)));
    return true;
}

static void advance_to_meeting(const Traffic *traffic, Flyer *flyer, const Flyer *seer) {
    Mover *mover = &flyer->mover;
    double span = lesser(greater(seer->foreseen - mover->time, 0) + seer->meeting.time, mover->arc.duration);
    sense(traffic, flyer->body, mover, span);
    mover_advance(mover, span);
    mover_strain(mover, PAIR_STRAIN);
}

static void meet_partner(Traffic *traffic, Flyer *a, Body *other) {
    Flyer *b = flyer_of(traffic, other);
    if (!b && !other->crowded) {
        b = launch(traffic, other);
        b->mover.arc = arc_straight(b->mover.flight, traffic->slice->duration);
    }
    if (b) advance_to_meeting(traffic, b, a);
    advance_to_meeting(traffic, a, a);
    bool stays_free = b && (a->meeting.unfinished || (a->meeting.closing > 0 && collide(traffic->slice, a, b)));
    a->mover.crowded |= !stays_free;
    plan(traffic, a);
    if (b) {
        b->mover.crowded |= !stays_free;
        plan(traffic, b);
    }
    look_ahead(traffic, a);
    if (b) look_ahead(traffic, b);
}

static void answer(Traffic *traffic, Event event) {
    Slice *slice = traffic->slice;
    Flyer *flyer = &traffic->flyers[event.flyer];
    if (event.ticket != flyer->ticket) return;
    Body *other = body_at(slice->world, flyer->partner);
    if (other && version_of(traffic, other) != flyer->partner_version) foresee(traffic, flyer, event.time);
    else if (other) meet_partner(traffic, flyer, other);
    else {
        sense(traffic, flyer->body, &flyer->mover, flyer->mover.span);
        mover_meet(&flyer->mover, slice->duration, report_knock, slice);
        plan(traffic, flyer);
        look_ahead(traffic, flyer);
    }
}

static void run_traffic(Traffic *traffic) {
    Slice *slice = traffic->slice;
    EACH (Body, body, &slice->world->bodies)
        if (is_solid(body) && role_of(traffic, body)->part != PART_FREE) wait_in_grid(traffic, body);
    EACH (Body, body, &slice->world->bodies) {
        if (!is_solid(body) || role_of(traffic, body)->part != PART_FREE) continue;
        Flyer *flyer = launch(traffic, body);
        plan(traffic, flyer);
        look_ahead(traffic, flyer);
    }
    while (traffic->event_count > 0 && !slice->short_of_memory) answer(traffic, dequeue(traffic));
    for (Flyer *flyer = traffic->flyers; flyer < traffic->flyers + traffic->flyer_count; flyer++) {
        if (flyer->mover.crowded) continue;
        if (!slice->short_of_memory) {
            sense(traffic, flyer->body, &flyer->mover, flyer->mover.span);
            mover_meet(&flyer->mover, slice->duration, report_knock, slice);
        }
        settle(traffic, flyer->body, &flyer->mover);
    }
}

void move_free_bodies(Slice *slice) {
    Grid grid;
    Traffic traffic = {slice, has_sensors(slice->world), &grid};
    bool meeting = slice->unit > 0 && slice->solids[PART_FREE] > 0;
    if (meeting) {
        size_t uncrowded = slice->solids[PART_FREE] + slice->solids[PART_IDLE];
        if (!grid_start(&grid, &slice->scratch, uncrowded + slice->solids[PART_CROWDED], slice->unit))
            slice->short_of_memory = true;
        else if (slice_reserve(slice, &traffic.flyers, &traffic.flyer_capacity, uncrowded, sizeof *traffic.flyers))
            run_traffic(&traffic);
        grid_free(&grid);
    }
    EACH (Body, body, &slice->world->bodies)
        if (role_of(&traffic, body)->part == PART_FREE && !(meeting && is_solid(body))) fly_alone(&traffic, body);
    memory_give(&slice->scratch, traffic.flyers, traffic.flyer_capacity, sizeof *traffic.flyers);
    memory_give(&slice->scratch, traffic.queue, traffic.event_capacity, sizeof *traffic.queue);
}
