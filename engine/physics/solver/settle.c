#include "physics/solver/settle.h"

#include "base/union_find.h"
#include "physics/solver/state/poses.h"
#include "physics/solver/write_back.h"

/// Seconds. Bodies that touch or are linked rest together, once all have been slower than their rest speeds so long.
#define CALM_TIME 0.25
/// Ratio to the rest speed. Linked bodies that touch nothing must be this slow, since a swing is slow at its ends. A
/// body that is faster, and gathering speed, may be about to topple.
#define CREEP_RATIO 0.1
/// Likewise. Bodies that nothing holds must be this slow.
#define STILL_RATIO 1e-4

/// Bodies that touch or are linked.
typedef struct Cluster {
    double energy_gain;
    LobVec3 carriage;    ///< The velocity of a moving collider that it is on.
    bool anchored, rubs; ///< To the world at all; and by a contact.
    bool restless, creeps, moves;
} Cluster;

typedef struct Survey {
    Stance *stances;
    uint32_t *cluster_of;
    Cluster *clusters;
    bool tracked;
} Survey;

static void start_stances(Group *group, Zone *zone) {
    const Survey *survey = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        survey->stances[i] = (Stance){group->bodies[i].up, 0, NULL_INDEX, NULL_INDEX};
        survey->cluster_of[i] = i;
    }
}

static void offer_ground(Stance *stance, LobVec3 normal, uint32_t body, uint32_t collider) {
    float level = (float)ground_alignment(from_float3(stance->up), normal);
    if (level <= stance->levelness) return;
    stance->levelness = level;
    stance->ground_body = body;
    stance->ground_collider = collider;
}

static void take_in_contact(const Survey *survey, const ContactConstraint *contact) {
    Stance *a = &survey->stances[contact->a];
    bool stuck = contact->allowance > 2 * contact->slop;
    if (contact->side != SIDE_BODY) {
        if (contact->pressed) {
            offer_ground(a, from_float3(contact->normal), NULL_INDEX, contact->b);
            a->crowded |= a->footing != NULL || contact->yielding;
            a->footing = contact;
        }
        return;
    }
    if (contact->touching || stuck) join_sets(survey->cluster_of, contact->a, contact->b);
    Stance *b = &survey->stances[contact->b];
    // In a large pile, a body that is near others would soon be back, so it is cheaper to keep it.
    if (contact->pressed || stuck || !survey->tracked) a->crowded = b->crowded = true;
    if (!contact->pressed) return;
    offer_ground(a, from_float3(contact->normal), contact->b, NULL_INDEX);
    offer_ground(b, lob_vec3_negate(from_float3(contact->normal)), contact->a, NULL_INDEX);
}

static void take_in_contacts(Group *group, Zone *zone) {
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < zone->lists[side].count; i++) take_in_contact(group->shared, zone->lists[side].items[i]);
}

static uint32_t find_clusters(Group *group, const Survey *survey) {
    const LobWorld *world = group->slice->world;
    IN_ZONES(group, start_stances, take_in_contacts);
    for (Zone *seam = group->zones + group->zone_count; seam < zones_end(group); seam++) take_in_contacts(group, seam);
    for (uint32_t i = 0; world->links.count > 0 && i < group->count; i++) {
        const Body *body = group->bodies[i].body;
        for (const Link *link = next_link_of(world, body, NULL); link; link = next_link_of(world, body, link)) {
            const Body *other = other_end(link, body);
            if (other) join_sets(survey->cluster_of, i, index_in(group, other));
            else survey->stances[i].tethered = true;
        }
    }
    return number_sets(survey->cluster_of, group->count);
}

static void find_anchors(const Group *group, const Survey *survey) {
    for (uint32_t i = 0; i < group->count; i++) {
        const Stance *stance = &survey->stances[i];
        Cluster *cluster = &survey->clusters[survey->cluster_of[i]];
        cluster->anchored |= stance->tethered || stance->footing;
        cluster->rubs |= stance->footing != NULL;
        if (!stance->footing || stance->footing->side != SIDE_MOVING) continue;
        const Collider *collider = collider_at(group->slice->world, stance->footing->b);
        cluster->carriage = collider->velocity;
        cluster->restless |= is_spinning(collider);
    }
}

static void write_zone_back(Group *group, Zone *zone) {
    const Survey *survey = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        const Cluster *cluster = &survey->clusters[survey->cluster_of[i]];
        const SolverBody *solver_body = &group->bodies[i];
        Stance *stance = &survey->stances[i];
        Body *body = solver_body->body;
        if (i + LOOK_AHEAD < zone->end) fetch_early(solver_body[LOOK_AHEAD].body);
        stance->start = body->def.position;
        write_back(group, i, stance);
        body->contacts = (Range){zone->first_cached + solver_body->contacts.first, solver_body->contacts.count};
        stance->energy_gain = (float)(kinetic_energy(&group->motions[i]) - solver_body->first_energy);
        double speed = lob_vec3_distance(body->def.velocity, cluster->carriage);
        if (solver_body->turns) speed += magnitude(body->def.spin) * body->geometry.radius;
        double slow = solver_body->rest_speed * (body->link_count > 0 && !cluster->rubs ? CREEP_RATIO : 1);
        body->sleep_time = speed < slow && !solver_body->restless ? body->sleep_time + group->slice->duration : 0;
        stance->calm = body->sleep_time >= CALM_TIME;
        stance->creeps = speed > CREEP_RATIO * slow;
        stance->moves = speed > STILL_RATIO * slow;
    }
}

static bool rests(const Cluster *cluster) {
    if (cluster->restless) return false;
    return !cluster->moves || (cluster->anchored && (!cluster->creeps || cluster->energy_gain <= 0));
}

/// Still relative to a moving body that it stands on. It stays awake.
static bool rides_on(const Group *group, uint32_t index, uint32_t ground_index) {
    const SolverBody *body = &group->bodies[index], *ground = &group->bodies[ground_index];
    LobVec3 carried = group->motions[ground_index].velocity.v, spin = {0, 0, 0};
    if (group->drives[ground_index].turns) {
        spin = basis_apply(&ground->mobility, group->motions[ground_index].spin.v);
        carried = lob_vec3_add(carried, lob_vec3_cross(spin, lob_vec3_sub(body->center, ground->center)));
    }
    double slip = magnitude(lob_vec3_sub(group->motions[index].velocity.v, carried)),
           most = CREEP_RATIO * CREEP_RATIO * body->rest_speed;
    if (slip > most || magnitude(carried) < body->rest_speed) return false;
    return !body->turns || lob_vec3_distance(body->body->def.spin, spin) * body->body->geometry.radius < most;
}

static void bring_to_rest(Group *group, Zone *zone) {
    const Survey *survey = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        const Cluster *cluster = &survey->clusters[survey->cluster_of[i]];
        Body *body = group->bodies[i].body;
        if (!rests(cluster) || group->slice->world->sleepless) continue;
        body->motion = INFINITY;
        body->resting = true;
        body->asleep = lob_vec3_is_zero(cluster->carriage);
        body->def.velocity = cluster->carriage;
        if (body->def.turns) body->def.spin = lob_vec3(0, 0, 0);
    }
}

static void find_riders(Group *group, Zone *zone) {
    const Survey *survey = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        uint32_t ground = survey->stances[i].ground_body;
        if (ground == NULL_INDEX) continue;
        if (rides_on(group, i, ground)) group->bodies[i].body->resting = true;
    }
}

void settle_group(Group *group) {
    Slice *slice = group->slice;
    Survey survey = {slice_take(slice, group->count, sizeof(Stance)), slice_take(slice, group->count, sizeof(uint32_t)),
                     NULL, group->tracked};
    if (slice->out_of_memory) return;
    group->shared = &survey;
    survey.clusters = slice_take_zeroed(slice, find_clusters(group, &survey), sizeof(Cluster));
    if (!slice->out_of_memory) {
        find_anchors(group, &survey);
        IN_ZONES(group, write_zone_back);
        for (uint32_t i = 0; i < group->count; i++) {
            Cluster *cluster = &survey.clusters[survey.cluster_of[i]];
            const Stance *stance = &survey.stances[i];
            cluster->energy_gain += stance->energy_gain;
            cluster->restless |= !stance->calm, cluster->creeps |= stance->creeps, cluster->moves |= stance->moves;
        }
        IN_ZONES(group, find_riders, bring_to_rest);
        for (uint32_t i = 0; has_sensors(slice->world) && i < group->count; i++)
            sense_move(slice, group->bodies[i].body, survey.stances[i].start);
    }
    group->shared = NULL;
}
