#include "physics/solver/flyers.h"

#include "physics/solver/state/zones.h"
#include "physics/solver/write_back.h"

bool is_flyer(const Slice *slice, const Candidate *candidate) {
    const Body *body = candidate->body;
    // Wind and the Magnus force may bend a path out of its bounds, and only the solver puts a body to rest.
    if (body->def.magnus != 0 || (candidate->acceleration == 0 && lob_vec3_is_zero(candidate->velocity)) ||
        !lob_vec3_is_zero(slice->world->def.wind))
        return false;
    LobBounds bounds = candidate_bounds(slice, candidate);
    CollisionProxy proxy = body_proxy(slice->world, body);
    proxy.shape = (BodyShape){lob_vec3_sub(bounds.max, bounds_center(bounds)), true};
    ColliderQuery query =
        query_around(&proxy, bounds_center(bounds), 0, candidate->acceleration * slice->duration * slice->duration);
    query.duration = slice->duration;
    return !may_reach_collider(&query);
}

typedef struct Flock {
    const Candidate *candidates;
    const uint32_t *indices;
} Flock;

static void fly_zone(Group *group, Zone *zone) {
    const Flock *flock = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++)
        write_flight_back(group->slice, flock->candidates[flock->indices[i]].body);
}

void move_flyers(const Candidates *candidates, const uint32_t *indices, uint32_t count) {
    Slice *slice = candidates->slice;
    if (count == 0) return;
    Group workers = {slice, .count = count, .shared = &(Flock){candidates->bodies.items, indices}};
    LobVec3 *starts = has_sensors(slice->world) ? slice_take(slice, count, sizeof *starts) : NULL;
    for (uint32_t i = 0; starts && i < count; i++) starts[i] = candidates->bodies.items[indices[i]].body->def.position;
    open_zones(&workers);
    IN_ZONES(&workers, fly_zone);
    for (uint32_t i = 0; starts && i < count; i++)
        sense_move(slice, candidates->bodies.items[indices[i]].body, starts[i]);
}
