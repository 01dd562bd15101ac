/// Which members may touch in the slice.
#include "physics/collision/broad_phase.h"
#include "physics/solver/crowd.h"

#include <string.h>

Course course_of(const Slice *slice, const Body *body) {
    const LobBodyDef *def = &body->def;
    BodyShape form = body_shape(body);
    return (Course){lob_vec3_add_scaled(def->position, def->velocity, -slice->statuses[body->slot.index].start_time),
                    def->velocity,
                    form,
                    0.1 * shape_min_half_width(form) + CONTACT_MARGIN,
                    def->group,
                    is_solid(body)};
}

LobBounds course_bounds(const Course *course, double since, double end) {
    LobVec3 from = lob_vec3_add_scaled(course->origin, course->velocity, since);
    LobVec3 to = lob_vec3_add_scaled(course->origin, course->velocity, end);
    LobBounds swept = bounds_union(bounds_around(from, course->form.half), bounds_around(to, course->form.half));
    return bounds_grown(swept, course->neighbourhood / 2);
}

static inline bool come_near(const Course *a, const Course *b, double duration) {
    LobVec3 apart = lob_vec3_sub(a->origin, b->origin), velocity = lob_vec3_sub(a->velocity, b->velocity);
    double nearest = -lob_vec3_dot(apart, velocity) / (lob_vec3_length2(velocity) + 1e-300);
    LobVec3 least = lob_vec3_add_scaled(apart, velocity, lesser(greater(nearest, 0), duration));
    double reach = shape_radius(a->form) + shape_radius(b->form) + lesser(a->neighbourhood, b->neighbourhood);
    return (int)groups_collide(a->group, b->group) &
           (a->form.is_box | b->form.is_box | (lob_vec3_length2(least) < reach * reach));
}

bool may_touch(const Course *a, const Course *b, double duration) {
    return come_near(a, b, duration);
}

typedef struct Meeter {
    const Crowd *crowd;
    Zone *zone;
    uint32_t place;
} Meeter;

static void add_pair(const Crowd *crowd, Zone *zone, uint32_t first, uint32_t second) {
    Pairs *list = second >= zone->first && second < zone->end ? &zone->inner : &zone->outer;
    if (!has_room(zone, &list->pairs, &list->capacity, list->count + 1, sizeof(Pair))) return;
    const Member *a = &crowd->members[first], *b = &crowd->members[second];
    const BodyShape *p = &a->course.form, *q = &b->course.form;
    ContactMaterial surface = pair_material(&a->material, &b->material);
    Pair *pair = &list->pairs[list->count++];
    pair->grip = (ContactConstraint){.distance = INFINITY};
    pair->a = first;
    pair->b = second;
    pair->share = b->mass / (a->mass + b->mass);
    pair->friction = surface.friction;
    pair->reach = p->is_box || q->is_box ? 0 : shape_radius(*p) + shape_radius(*q);
    pair->unrest = (float)unrest_of(surface, greater(a->gain, b->gain));
    pair->touched = false;
    recall_pair(crowd, a, b, &pair->grip);
}

static void try_pairs(void *data, uint32_t *places, int count) {
    const Meeter *meeter = data;
    const Crowd *crowd = meeter->crowd;
    const Course *own = &crowd->members[meeter->place].course;
    int near = 0;
    for (int i = 0; i < count; i++) {
        places[near] = places[i];
        near += come_near(own, &crowd->members[places[i]].course, crowd->slice->duration);
    }
    for (int i = 0; i < near; i++) add_pair(crowd, meeter->zone, meeter->place, places[i]);
}

static void search_zone(Crowd *crowd, Zone *zone) {
    for (; zone->done < zone->end - zone->first; zone->done++) {
        uint32_t place = zone->first + (uint32_t)zone->done;
        size_t inner = zone->inner.count, outer = zone->outer.count;
        broad_phase_query(crowd->shared, place, try_pairs, &(Meeter){crowd, zone, place});
        if (zone->need.size == 0) continue;
        zone->inner.count = inner;
        zone->outer.count = outer;
        return;
    }
}

static void describe_members(Crowd *crowd, Zone *zone) {
    const Slice *slice = crowd->slice;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        const Member *member = &crowd->members[i];
        LobBounds bounds = course_bounds(&member->course, slice->statuses[member->index].start_time, slice->duration);
        broad_phase_set_bounds(crowd->shared, i, member->course.solid ? &bounds : NULL);
    }
}

static void sew_seam(Crowd *crowd) {
    Pairs *seam = &crowd->seam.inner;
    for (Zone *zone = crowd->zones; zone < crowd->zones + crowd->zone_count; zone++) {
        size_t count = zone->outer.count;
        zone->first_outer = seam->count;
        if (count == 0 ||
            !slice_reserve(crowd->slice, &seam->pairs, &seam->capacity, seam->count + count, sizeof(Pair)))
            continue;
        memcpy(seam->pairs + seam->count, zone->outer.pairs, count * sizeof(Pair));
        seam->count += count;
    }
}

void find_pairs(Crowd *crowd) {
    Slice *slice = crowd->slice;
    if (slice->cell_size == 0 || slice->out_of_memory) return;
    BroadPhase overlaps;
    crowd->shared = &overlaps;
    slice->out_of_memory = !broad_phase_init(&overlaps, &slice->scratch, crowd->count, slice->cell_size);
    IN_ZONES(crowd, describe_members);
    if (!slice->out_of_memory) broad_phase_build(&overlaps);
    IN_ZONES(crowd, search_zone);
    crowd->shared = NULL;
    broad_phase_free(&overlaps);
    sew_seam(crowd);
}
