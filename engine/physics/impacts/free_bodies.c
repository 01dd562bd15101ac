/// Each solid body waits in a priority queue with its next event, ordered by time and then by the body's age. After an
/// event, only the bodies that took part are predicted again.
#include "physics/impacts/free_bodies.h"

#include "physics/collision/hash_grid.h"
#include "physics/impacts/trajectory.h"
#include "physics/state/contacts.h"
#include "physics/state/sensors.h"
#include "physics/state/validation.h"

/// What an impact with another body adds to a trajectory's `impact_cost`. One with a collider adds 1.
enum { PAIR_IMPACT_COST = 16 };

typedef struct FreeBody {
    Trajectory trajectory;
    Body *body;
    uint32_t version;  ///< Increases with each new arc.
    uint32_t event_id; ///< Of its latest event. Its other events in the queue are stale.
    /// The body that it will hit before its trajectory's own event, or NULL_INDEX. The prediction is stale if that
    /// body's version has changed. The times in `toi` count from `prediction_time`.
    uint32_t partner, partner_version;
    double prediction_time;
    TimeOfImpact toi;
} FreeBody;

typedef struct Event {
    double time;
    uint64_t serial;
    uint32_t free_body, event_id;
} Event;

typedef struct Scheduler {
    Slice *slice;
    bool has_sensors;
    HashGrid *grid; ///< The swept bounds of the solid bodies.
    FreeBody *free_bodies;
    size_t free_body_count, free_body_capacity;
    Event *queue;
    size_t event_count, event_capacity;
} Scheduler;

// The queue, a binary heap.

static bool is_before(const Event *a, const Event *b) {
    return a->time != b->time ? a->time < b->time : a->serial < b->serial;
}

static void enqueue(Scheduler *scheduler, Event event) {
    if (!slice_reserve(scheduler->slice, &scheduler->queue, &scheduler->event_capacity, scheduler->event_count + 1,
                       sizeof event))
        return;
    size_t i = scheduler->event_count++;
    for (; i > 0 && is_before(&event, &scheduler->queue[(i - 1) / 2]); i = (i - 1) / 2)
        scheduler->queue[i] = scheduler->queue[(i - 1) / 2];
    scheduler->queue[i] = event;
}

static Event dequeue(Scheduler *scheduler) {
    Event *queue = scheduler->queue, first = queue[0], last = queue[--scheduler->event_count];
    size_t i = 0;
    for (size_t child = 1; child < scheduler->event_count; i = child, child = 2 * child + 1) {
        if (child + 1 < scheduler->event_count && is_before(&queue[child + 1], &queue[child])) child++;
        if (!is_before(&queue[child], &last)) break;
        queue[i] = queue[child];
    }
    queue[i] = last;
    return first;
}

// One body.

static BodyStatus *status_of(const Scheduler *scheduler, const Body *body) {
    return &scheduler->slice->statuses[body->slot.index];
}

static void init_trajectory(const Slice *slice, const Body *body, Trajectory *trajectory) {
    CollisionProxy proxy = body_proxy(slice->world, body);
    trajectory_init(trajectory, &proxy, body->def.acceleration, (LobFlight){body->def.position, body->def.velocity},
                    body->support);
}

static void check_sensors(const Scheduler *scheduler, const Body *body, const Trajectory *trajectory, double span) {
    if (scheduler->has_sensors) find_sensor_entries(scheduler->slice, body, &trajectory->arc, trajectory->time, span);
}

/// The body's support; or, if that is a wall, a floor that it also stands on.
static const Collider *ground_of(const Body *body, const Trajectory *trajectory) {
    const LobWorld *world = trajectory->proxy.world;
    if (trajectory->support.collider == NULL_INDEX) return NULL;
    LobVec3 up = up_direction(world, &body->def.material, &body->def.acceleration);
    if (ground_alignment(up, trajectory->support.normal) > 0) return collider_at(world, trajectory->support.collider);
    ContactList near;
    find_contacts(&trajectory->proxy, trajectory->flight.position, trajectory->time, 0, &near);
    for (const Contact *contact = near.contacts; contact < near.contacts + near.count; contact++) {
        LobVec3 relative = lob_vec3_sub(trajectory->flight.velocity, contact->collider->velocity);
        if (ground_alignment(up, contact->separation.normal) > 0 &&
            fabs(lob_vec3_dot(relative, contact->separation.normal)) < SPEED_EPSILON)
            return contact->collider;
    }
    return NULL;
}

/// Stores the trajectory in the body: at the end of the slice, or as the body joins the crowd.
static void write_back(const Scheduler *scheduler, Body *body, const Trajectory *trajectory) {
    const LobWorld *world = scheduler->slice->world;
    LobFlight flight = clamp_flight(trajectory->flight);
    body->def.position = flight.position;
    body->def.velocity = flight.velocity;
    body->support = trajectory->support;
    body->crowded = trajectory->crowded;
    body->riding = !trajectory->crowded && trajectory->support.collider != NULL_INDEX;
    if (trajectory->crowded) {
        BodyStatus *status = status_of(scheduler, body);
        *status = (BodyStatus){MODE_CROWDED, status->grid_entry, NULL_INDEX, trajectory->time};
        return;
    }
    body->ground = other_collider(world, ground_of(body, trajectory));
    body->resting = trajectory_is_resting(trajectory);
    body->asleep = body->resting && lob_vec3_is_zero(flight.velocity);
    body->sleep_time = body->resting ? INFINITY : 0;
    body->cached_impulses.count = 0;
}

static void move_alone(const Scheduler *scheduler, Body *body) {
    Slice *slice = scheduler->slice;
    Trajectory trajectory;
    init_trajectory(slice, body, &trajectory);
    while (trajectory.time < slice->duration) {
        trajectory_plan(&trajectory, slice->duration);
        if (trajectory.crowded) break;
        check_sensors(scheduler, body, &trajectory, trajectory.span);
        trajectory_handle_event(&trajectory, slice->duration, slice_add_collider_hit, slice);
    }
    write_back(scheduler, body, &trajectory);
}

// Bodies that may hit each other.

static FreeBody *free_body_of(const Scheduler *scheduler, const Body *body) {
    const BodyStatus *status = status_of(scheduler, body);
    return status->mode == MODE_FREE ? &scheduler->free_bodies[status->solver_index] : NULL;
}

static FreeBody *add_free_body(Scheduler *scheduler, Body *body) {
    BodyStatus *status = status_of(scheduler, body);
    status->mode = MODE_FREE;
    status->solver_index = (uint32_t)scheduler->free_body_count;
    FreeBody *free_body = &scheduler->free_bodies[scheduler->free_body_count++];
    init_trajectory(scheduler->slice, body, &free_body->trajectory);
    free_body->body = body;
    free_body->version = 1;
    free_body->event_id = 0;
    return free_body;
}

/// 0 while asleep, and NULL_INDEX once crowded.
static uint32_t version_of(const Scheduler *scheduler, const Body *body) {
    const FreeBody *free_body = free_body_of(scheduler, body);
    return free_body ? free_body->version : status_of(scheduler, body)->mode == MODE_ASLEEP ? 0 : NULL_INDEX;
}

/// The body's motion from `now` on. One that is not free is assumed to keep its velocity.
static Arc arc_of(const Scheduler *scheduler, const Body *body, double now) {
    const FreeBody *free_body = free_body_of(scheduler, body);
    if (free_body) return arc_from(&free_body->trajectory.arc, greater(now - free_body->trajectory.time, 0));
    double elapsed = now - status_of(scheduler, body)->start_time;
    LobFlight flight = {lob_vec3_add_scaled(body->def.position, body->def.velocity, elapsed), body->def.velocity};
    return arc_straight(flight, scheduler->slice->duration - now);
}

static LobBounds bounds_along(const Body *body, const Arc *arc, double span) {
    LobVec3 half = lob_vec3_add(body_shape(body).half, arc_chord_deviation(arc, span));
    return bounds_union(bounds_around(arc->position, half), bounds_around(arc_at(arc, span).position, half));
}

static void put_in_grid(const Scheduler *scheduler, const Body *body, LobBounds bounds) {
    BodyStatus *status = status_of(scheduler, body);
    if (status->grid_entry != NULL_INDEX) hash_grid_move(scheduler->grid, status->grid_entry, bounds);
    else status->grid_entry = hash_grid_add(scheduler->grid, bounds, body->slot.index);
}

typedef struct Prediction {
    const Scheduler *scheduler;
    FreeBody *free_body;
    Arc arc;
    double now, limit;
} Prediction;

static void predict_pair(void *data, uint32_t index) {
    Prediction *prediction = data;
    const Scheduler *scheduler = prediction->scheduler;
    FreeBody *free_body = prediction->free_body;
    const Body *other = body_at(scheduler->slice->world, index);
    if (other == free_body->body || !groups_collide(other->def.group, free_body->body->def.group)) return;
    const FreeBody *free_other = free_body_of(scheduler, other);
    double limit = prediction->limit;
    if (free_other)
        limit = greater(lesser(limit, free_other->trajectory.time + free_other->trajectory.span - prediction->now), 0);
    Arc arc = arc_of(scheduler, other, prediction->now);
    RelativePath path;
    relative_path_between(&path, &prediction->arc, &arc);
    LobShape storage;
    ConvexPiece piece = piece_of_body(other, arc.position, &storage);
    BodyShape shape = free_body->trajectory.proxy.shape;
    TimeOfImpact toi;
    bool hits = time_of_impact(&path, &piece, shape, limit, &toi);
    if (toi.start_distance < -allowed_overlap(shape, body_shape(other))) toi = (TimeOfImpact){0};
    else if (!hits || (free_body->partner != NULL_INDEX && toi.time >= free_body->toi.time)) return;
    free_body->partner = index;
    free_body->partner_version = version_of(scheduler, other);
    free_body->toi = toi;
    prediction->limit = lesser(prediction->limit, toi.overlap_time);
}

/// Queues the body's next event. Returns its swept bounds up to its trajectory's own event.
static LobBounds predict_event(Scheduler *scheduler, FreeBody *free_body, double now) {
    const Trajectory *trajectory = &free_body->trajectory;
    double own = trajectory->time + trajectory->span;
    Prediction prediction = {scheduler, free_body, arc_of(scheduler, free_body->body, now), now,
                             now == trajectory->time ? trajectory->span : greater(own - now, 0)};
    LobBounds bounds = bounds_along(free_body->body, &prediction.arc, prediction.limit);
    free_body->partner = NULL_INDEX;
    free_body->prediction_time = now;
    free_body->event_id++;
    hash_grid_query(scheduler->grid, bounds, predict_pair, &prediction);
    if (free_body->partner != NULL_INDEX || trajectory->event != EVENT_SLICE_END)
        enqueue(scheduler, (Event){free_body->partner == NULL_INDEX ? own : now + free_body->toi.time,
                                   free_body->body->slot.serial, (uint32_t)(free_body - scheduler->free_bodies),
                                   free_body->event_id});
    return bounds;
}

static void put_linear_in_grid(const Scheduler *scheduler, const Body *body) {
    const LobBodyDef *def = &body->def;
    LobVec3 half = body_shape(body).half;
    LobVec3 end = lob_vec3_add_scaled(def->position, def->velocity,
                                      scheduler->slice->duration - status_of(scheduler, body)->start_time);
    put_in_grid(scheduler, body, bounds_union(bounds_around(def->position, half), bounds_around(end, half)));
}

typedef struct Reprediction {
    Scheduler *scheduler;
    double now;
} Reprediction;

static void predict_again(void *data, uint32_t index) {
    const Reprediction *context = data;
    FreeBody *free_body = free_body_of(context->scheduler, body_at(context->scheduler->slice->world, index));
    if (free_body) predict_event(context->scheduler, free_body, context->now);
}

/// Plans the body's next arc among the colliders. Both bodies of an event must do this before either is rescheduled.
static void replan(const Scheduler *scheduler, FreeBody *free_body) {
    free_body->version++;
    trajectory_plan(&free_body->trajectory, scheduler->slice->duration);
    if (!free_body->trajectory.crowded) return;
    free_body->event_id++;
    write_back(scheduler, free_body->body, &free_body->trajectory);
    put_linear_in_grid(scheduler, free_body->body);
}

/// Updates the queue and the grid after `replan`.
static void reschedule(Scheduler *scheduler, FreeBody *free_body) {
    double now = free_body->trajectory.time;
    if (!free_body->trajectory.crowded) {
        put_in_grid(scheduler, free_body->body, predict_event(scheduler, free_body, now));
        return;
    }
    // The body has joined the crowd, so predictions made against its old arc must be made again.
    Arc arc = arc_of(scheduler, free_body->body, now);
    hash_grid_query(scheduler->grid, bounds_along(free_body->body, &arc, arc.duration), predict_again,
                    &(Reprediction){scheduler, now});
}

/// The change in velocity from a unit impulse along `direction`. The support absorbs any part that points into it.
static LobVec3 velocity_response(const FreeBody *free_body, LobVec3 direction) {
    const SupportFace *support = &free_body->trajectory.support;
    bool supported = support->collider != NULL_INDEX && lob_vec3_dot(direction, support->normal) < 0;
    return lob_vec3_scale(supported ? project_on_plane(direction, support->normal) : direction,
                          1 / free_body->body->def.mass);
}

static void apply_impulse(FreeBody *a, FreeBody *b, LobVec3 direction, double impulse) {
    LobVec3 *first = &a->trajectory.flight.velocity, *second = &b->trajectory.flight.velocity;
    *first = lob_vec3_add_scaled(*first, velocity_response(a, direction), impulse);
    *second = lob_vec3_add_scaled(*second, velocity_response(b, lob_vec3_negate(direction)), impulse);
}

/// The change in relative speed along `direction` from a unit impulse.
static double inverse_effective_mass(const FreeBody *a, const FreeBody *b, LobVec3 direction) {
    return lob_vec3_dot(lob_vec3_sub(velocity_response(a, direction), velocity_response(b, lob_vec3_negate(direction))),
                        direction);
}

/// Applies the impulses of bounce and friction. False if the supports leave the two no way to part.
static bool collide(Slice *slice, FreeBody *a, FreeBody *b) {
    const LobFlight *first = &a->trajectory.flight, *second = &b->trajectory.flight;
    Separation separation = a->toi.separation;
    ContactMaterial material = pair_material(&a->body->def.material, &b->body->def.material);
    double closing = a->toi.closing_speed, inverse_mass = inverse_effective_mass(a, b, separation.normal);
    if (inverse_mass * greater(a->body->def.mass, b->body->def.mass) < MIN_INVERSE_MASS_RATIO) return false;
    separation.point = lob_vec3_add(separation.point, second->position);
    LobVec3 positions[] = {first->position, second->position};
    slice_add_hit(slice,
                  make_pair_hit(slice->world, a->body, b->body, positions, &separation, a->trajectory.time, closing));
    apply_impulse(a, b, separation.normal, (closing + rebound_speed(material, closing)) / inverse_mass);
    LobVec3 slip = project_on_plane(lob_vec3_sub(second->velocity, first->velocity), separation.normal);
    double speed = lob_vec3_length(slip);
    if (material.friction == 0 || speed < NEGLIGIBLE_RATIO * closing) return true;
    LobVec3 direction = lob_vec3_scale(slip, 1 / speed);
    double max_friction = material.friction * (1 + material.bounce) * closing / inverse_mass;
    apply_impulse(a, b, direction, lesser(max_friction, speed / inverse_effective_mass(a, b, direction)));
    return true;
}

static void advance_to_impact(const Scheduler *scheduler, FreeBody *free_body, const FreeBody *predictor) {
    Trajectory *trajectory = &free_body->trajectory;
    double span = lesser(greater(predictor->prediction_time - trajectory->time, 0) + predictor->toi.time,
                         trajectory->arc.duration);
    check_sensors(scheduler, free_body->body, trajectory, span);
    trajectory_advance(trajectory, span);
    trajectory_count_impact(trajectory, PAIR_IMPACT_COST);
}

static void handle_pair_event(Scheduler *scheduler, FreeBody *a, Body *other) {
    FreeBody *b = free_body_of(scheduler, other);
    if (!b && !other->crowded) {
        b = add_free_body(scheduler, other);
        b->trajectory.arc = arc_straight(b->trajectory.flight, scheduler->slice->duration);
    }
    if (b) advance_to_impact(scheduler, b, a);
    advance_to_impact(scheduler, a, a);
    bool stays_free = b && (a->toi.unfinished || (a->toi.closing_speed > 0 && collide(scheduler->slice, a, b)));
    a->trajectory.crowded |= !stays_free;
    replan(scheduler, a);
    if (b) {
        b->trajectory.crowded |= !stays_free;
        replan(scheduler, b);
    }
    reschedule(scheduler, a);
    if (b) reschedule(scheduler, b);
}

static void handle_event(Scheduler *scheduler, Event event) {
    Slice *slice = scheduler->slice;
    FreeBody *free_body = &scheduler->free_bodies[event.free_body];
    if (event.event_id != free_body->event_id) return;
    Body *other = body_at(slice->world, free_body->partner);
    if (other && version_of(scheduler, other) != free_body->partner_version)
        predict_event(scheduler, free_body, event.time);
    else if (other) handle_pair_event(scheduler, free_body, other);
    else {
        check_sensors(scheduler, free_body->body, &free_body->trajectory, free_body->trajectory.span);
        trajectory_handle_event(&free_body->trajectory, slice->duration, slice_add_collider_hit, slice);
        replan(scheduler, free_body);
        reschedule(scheduler, free_body);
    }
}

static void run_events(Scheduler *scheduler) {
    Slice *slice = scheduler->slice;
    EACH (Body, body, &slice->world->bodies)
        if (is_solid(body) && status_of(scheduler, body)->mode != MODE_FREE) put_linear_in_grid(scheduler, body);
    EACH (Body, body, &slice->world->bodies) {
        if (!is_solid(body) || status_of(scheduler, body)->mode != MODE_FREE) continue;
        FreeBody *free_body = add_free_body(scheduler, body);
        replan(scheduler, free_body);
        reschedule(scheduler, free_body);
    }
    while (scheduler->event_count > 0 && !slice->out_of_memory) handle_event(scheduler, dequeue(scheduler));
    for (FreeBody *free_body = scheduler->free_bodies; free_body < scheduler->free_bodies + scheduler->free_body_count;
         free_body++) {
        if (free_body->trajectory.crowded) continue;
        if (!slice->out_of_memory) {
            check_sensors(scheduler, free_body->body, &free_body->trajectory, free_body->trajectory.span);
            trajectory_handle_event(&free_body->trajectory, slice->duration, slice_add_collider_hit, slice);
        }
        write_back(scheduler, free_body->body, &free_body->trajectory);
    }
}

void move_free_bodies(Slice *slice) {
    HashGrid grid;
    Scheduler scheduler = {slice, has_sensors(slice->world), &grid};
    bool has_pairs = slice->cell_size > 0 && slice->solid_counts[MODE_FREE] > 0;
    if (has_pairs) {
        size_t uncrowded = slice->solid_counts[MODE_FREE] + slice->solid_counts[MODE_ASLEEP];
        if (!hash_grid_init(&grid, &slice->scratch, uncrowded + slice->solid_counts[MODE_CROWDED], slice->cell_size))
            slice->out_of_memory = true;
        else if (slice_reserve(slice, &scheduler.free_bodies, &scheduler.free_body_capacity, uncrowded,
                               sizeof *scheduler.free_bodies))
            run_events(&scheduler);
        hash_grid_free(&grid);
    }
    EACH (Body, body, &slice->world->bodies)
        if (status_of(&scheduler, body)->mode == MODE_FREE && !(has_pairs && is_solid(body)))
            move_alone(&scheduler, body);
    memory_free(&slice->scratch, scheduler.free_bodies, scheduler.free_body_capacity, sizeof *scheduler.free_bodies);
    memory_free(&slice->scratch, scheduler.queue, scheduler.event_capacity, sizeof *scheduler.queue);
}
