/// Forecasts: a world of one body and copies of another world's colliders and attractors.
#include "physics/impacts/riding.h"
#include "physics/state/validation.h"
#include "physics/world/characters.h"
#include "physics/world/collider_changes.h"

static bool copy_colliders(const LobWorld *from, LobWorld *to, const Body *original, LobError *error) {
    for (int i = 0; i < COLLIDER_TREE_COUNT; i++) dynamic_tree_begin_build(&to->collider_trees[i]);
    EACH (const Collider, collider, &from->colliders) {
        const Body *parent = find_body(collider->def.parent);
        if (parent && parent == original) continue;
        LobCollider handle = {id_of(from, collider)};
        LobColliderDef def = collider->def;
        collider_motion(from, collider, &def.velocity, &def.spin);
        def.position = clamp_vector(lob_collider_offset(handle));
        def.rotation = lob_collider_orientation(handle);
        def.velocity = clamp_vector(def.velocity);
        def.spin = clamp_vector(def.spin);
        def.parent = (LobBody){0};
        Collider *copy = find_collider(create_collider(to, &def, collider->repositioned || parent, error));
        if (!copy) return false;
        copy->original = handle;
    }
    for (int i = 0; i < COLLIDER_TREE_COUNT; i++) dynamic_tree_end_build(&to->collider_trees[i]);
    return true;
}

static bool copy_attractors(const LobWorld *from, LobWorld *to, LobError *error) {
    EACH (const Attractor, attractor, &from->attractors)
        if (!lob_attractor_exists(lob_attractor_create(to, &attractor->def, error))) return false;
    return true;
}

bool lob_world_forecast(LobWorld *world, const LobContext *context, const LobBodyDef *def, LobBody original,
                        LobForecast *forecast, LobError *error) {
    const Body *model = original.id.world == world ? find_body(original) : NULL;
    *forecast = (LobForecast){lob_world_create(context, &world->def, error)};
    if (!forecast->world) return false;
    forecast->world->time = world->time;
    LobBodyDef start = *def;
    if (model && model->riding && lob_vec3_equal(in_plane(world, def->position), model->def.position) &&
        lob_vec3_equal(def->velocity, model->def.velocity)) {
        carry_rider(world, model, &start);
        start.position = shown_position(model, start.position);
    }
    if (copy_colliders(world, forecast->world, model, error) && copy_attractors(world, forecast->world, error))
        forecast->body = model && is_character(model) ? copy_character(forecast->world, world, model, &start, error)
                                                      : lob_body_create(forecast->world, &start, error);
    if (lob_body_exists(forecast->body)) return true;
    lob_world_destroy(forecast->world);
    *forecast = (LobForecast){0};
    return false;
}

LobCollider lob_forecast_collider(LobCollider collider) {
    const Collider *copy = find_collider(collider);
    return copy ? copy->original : (LobCollider){0};
}
