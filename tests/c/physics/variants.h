/// Repeats a test for every form of body and for a particle, in flat and ordinary worlds, at every rate.
#ifndef TESTS_PHYSICS_VARIANTS_H
#define TESTS_PHYSICS_VARIANTS_H

#include "turning.h"

#define SET_PARTICLES(handle, field, value) SET_FIELD(LobParticlesDef, particles, handle, field, value)

/// `call` reports to `error`, whose message must hold `word`.
#define assert_refused(call, word)                                                                                     \
    do {                                                                                                               \
        LobError error = {""};                                                                                         \
        assert_false(call);                                                                                            \
        if (!strstr(error.message, word)) fail_msg("'%s' does not mention %s", error.message, word);                   \
    } while (0)

/// Those from AS_TURNING_BOX on go to the solver when they touch something.
typedef enum Form {
    AS_PARTICLE,
    AS_POINT,
    AS_BALL,
    AS_BOX,
    AS_TURNING_BALL,
    AS_TURNING_BOX,
    AS_CAPSULE,
    AS_COMPOUND,
    FORM_COUNT
} Form;

enum {
    ANY_FORM = (1 << FORM_COUNT) - 1,
    ANY_BODY = ANY_FORM & ~(1 << AS_PARTICLE),
    ANY_SOLID = ANY_BODY & ~(1 << AS_POINT)
};

typedef struct Variant {
    Form form;
    bool flat;
    double rate;   ///< As in a Trial.
    size_t choice; ///< Counts up to the number of cases that the test has of its own.
} Variant;

typedef struct Variants {
    void (*test)(const Variant *variant);
    int forms;
    size_t choices;
} Variants;

static inline void run_variant(const Variants *variants, Variant variant) {
    static const char *const names[] = {"particle",     "point",       "ball",    "box",
                                        "turning ball", "turning box", "capsule", "compound"};
    snprintf(rig.trial, sizeof rig.trial, "case %zu, a %s%s, at rate %g", variant.choice, variant.flat ? "flat " : "",
             names[variant.form], variant.rate);
    variants->test(&variant);
    rig.trial[0] = 0;
    clear_rig(NULL);
}

static inline void repeat_over_variants(void **state) {
    const Variants *variants = *state;
    for (size_t choice = 0; choice < variants->choices; choice++)
        for (Form form = AS_PARTICLE; form < FORM_COUNT; form++)
            for (size_t i = 0; i < 2 * COUNT(rates) && variants->forms >> form & 1; i++)
                run_variant(variants, (Variant){form, i % 2, rates[i / 2], choice});
}

#define VARIED_OVER(test, forms, choices)                                                                              \
    ((struct CMUnitTest){#test, repeat_over_variants, NULL, clear_rig, &(Variants){test, forms, choices}})
#define VARIED(test, forms) VARIED_OVER(test, forms, 1)

static const LobVec3 down = {0, -1, 0};

static inline LobWorld *world_for(const Variant *variant, double gravity) {
    return world_of(lob_vec3(0, -gravity, 0), variant->flat);
}

/// The tolerance for what follows a touch, which is `substepped` if the solver handles it.
static inline double tolerance_for(const Variant *variant, double substepped) {
    return variant->form >= AS_TURNING_BOX ? substepped : 1e-8;
}

/// The number of hits. The solver may report one impact for each point that touches, so its hits count as one.
static inline size_t impacts_in(Hits hits, const Variant *variant) {
    return variant->form >= AS_TURNING_BOX ? hits.count > 0 : hits.count;
}

/// How far a form reaches above and below its centre.
static inline double reach_of(const Variant *variant) {
    return variant->form == AS_POINT ? 0 : 0.25;
}

/// A frictionless body whose lowest point is level with `feet`. The capsule and the compound lie along X.
static inline LobBodyDef form_at(const Variant *variant, LobVec3 feet, LobVec3 velocity) {
    static const LobShape capsule = {LOB_SHAPE_CAPSULE, .capsule = {{-0.15, 0, 0}, {0.15, 0, 0}, 0.25}};
    static const LobShape parts[] = {{LOB_SHAPE_SPHERE, .sphere = {{-0.3, 0, 0}, 0.1}},
                                     {LOB_SHAPE_BOX, .box = {{0, 0, 0}, {0.4, 0.5, 0.5}, {0, 0, 0, 1}}},
                                     {LOB_SHAPE_SPHERE, .sphere = {{0.3, 0, 0}, 0.1}}};
    Form form = variant->form;
    BodyKind kind = form == AS_BOX || form == AS_TURNING_BOX ? BOX
                    : form == AS_POINT || form >= AS_CAPSULE ? POINT
                                                             : SPHERE;
    LobBodyDef def = body_of(kind, 0.25, lob_vec3_add_scaled(feet, up, reach_of(variant)), velocity);
    def.turns = form >= AS_TURNING_BALL;
    if (form == AS_CAPSULE) def.shapes = &capsule, def.shape_count = 1;
    if (form == AS_COMPOUND) def.shapes = parts, def.shape_count = COUNT(parts);
    return def;
}

static inline Subject add_form(LobWorld *world, const Variant *variant, LobBodyDef def) {
    Subject subject = launch(world, &(Trial){.body_kind = variant->form == AS_PARTICLE ? PARTICLE : SPHERE}, def);
    if (variant->form != AS_PARTICLE) return subject;
    SET_PARTICLES(subject.set, filter, def.filter);
    SET_PARTICLES(subject.set, hits, true);
    return subject;
}

static inline Subject add_form_at(LobWorld *world, const Variant *variant, LobVec3 feet, LobVec3 velocity) {
    return add_form(world, variant, form_at(variant, feet, velocity));
}

static inline LobVec3 feet_of(Subject subject, const Variant *variant) {
    return lob_vec3_add_scaled(flight_of(subject).position, down, reach_of(variant));
}

/// The forecast's world is destroyed when the trial ends.
static inline LobForecast forecast_of(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    LobForecast forecast;
    assert_true(lob_world_forecast(body.id.world, NULL, &def, body, &forecast, NULL));
    rig.worlds[rig.world_count++] = forecast.world;
    return forecast;
}

// Queries.

static inline LobCast cast_from(LobVec3 origin, LobVec3 direction) {
    return (LobCast){{origin, direction, INFINITY}};
}

/// The distance of a miss is infinite, here and for `cast_shape`.
static inline LobCastHit cast_ray(LobWorld *world, LobCast cast) {
    LobCastHit hit;
    return lob_world_raycast(world, &cast, &hit) ? hit : (LobCastHit){.distance = INFINITY};
}

static inline LobCastHit cast_shape(LobWorld *world, LobShape shape, LobCast cast) {
    LobCastHit hit;
    assert_true(lob_world_cast(world, &shape, &cast, &hit, NULL));
    if (!hit.other.body.id.world && !hit.other.collider.id.world) hit.distance = INFINITY;
    return hit;
}

static inline size_t count_overlaps(LobWorld *world, LobOverlap overlap) {
    size_t count;
    assert_true(lob_world_overlap(world, &overlap, NULL, 0, &count, NULL));
    return count;
}

#endif
