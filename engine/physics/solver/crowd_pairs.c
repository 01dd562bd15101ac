/// Which members may touch in the slice.
#include "physics/collision/broad_phase.h"
#include "physics/solver/crowd.h"

#include <string.h>

Course course_of(const Slice *slice, const Body *body) {
    const LobBodyDef *def = &body->def;
    Form form = body_form(body);
    return (Course){lob_vec3_add_scaled(def->position, def->velocity, -slice->roles[body->slot.index].since),
                    def->velocity,
                    form,
                    0.1 * form_size(form) + CONTACT_MARGIN,
                    def->group,
                    is_solid(body)};
}

LobBounds course_bounds(const Course *course, double since, double end) {
    LobVec3 from = lob_vec3_add_scaled(course->origin, course->velocity, since);
    LobVec3 to = lob_vec3_add_scaled(course->origin, course->velocity, end);
    LobBounds swept = bounds_join(bounds_around(from, course->form.half), bounds_around(to, course->form.half));
    return bounds_grown(swept, course->neighbourhood / 2);
}

static inline bool come_near(const Course *a, const Course *b, double duration) {
    LobVec3 apart = lob_vec3_sub(a->origin, b->origin), velocity = lob_vec3_sub(a->velocity, b->velocity);
    double nearest = -lob_vec3_dot(apart, velocity) / (lob_vec3_length2(velocity) + 1e-300);
    LobVec3 least = lob_vec3_add_scaled(apart, velocity, lesser(greater(nearest, 0), duration));
    double reach = form_radius(a->form) + form_radius(b->form) + lesser(a->neighbourhood, b->neighbourhood);
    return groups_meet(a->group, b->group) &
           (a->form.boxed | b->form.boxed | (lob_vec3_length2(least) < reach * reach));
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
    const Form *p = &a->course.form, *q = &b->course.form;
    Surface surface = surface_between(&a->material, &b->material);
    Pair *pair = &list->pairs[list->count++];
    pair->grip = (Grip){.distance = INFINITY};
    pair->a = first;
    pair->b = second;
    pair->share = b->mass / (a->mass + b->mass);
    pair->friction = surface.friction;
    pair->reach = p->boxed || q->boxed ? 0 : form_radius(*p) + form_radius(*q);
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
        overlaps_search(crowd->shared, place, try_pairs, &(Meeter){crowd, zone, place});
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
        LobBounds bounds = course_bounds(&member->course, slice->roles[member->index].since, slice->duration);
        overlaps_describe(crowd->shared, i, member->course.solid ? &bounds : NULL);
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
    if (slice->unit == 0 || slice->short_of_memory) return;
    Overlaps overlaps;
    crowd->shared = &overlaps;
    slice->short_of_memory = !overlaps_start(&overlaps, &slice->scratch, crowd->count, slice->unit);
    IN_ZONES(crowd, describe_members);
    if (!slice->short_of_memory) overlaps_pack(&overlaps);
    IN_ZONES(crowd, search_zone);
    crowd->shared = NULL;
    overlaps_free(&overlaps);
    sew_seam(crowd);
}
