#include "physics/solver/links/link_rows.h"

#include "base/elementary/real.h"
#include "physics/state/link_geometry.h"

/// Radians. A narrower cone has no steady direction to push in, so it is locked like a hinge.
#define MIN_CONE 1e-3
/// One plus the cosine of the swing. Twist has no meaning when the axes are opposed, so its row stops growing here.
#define MIN_ALIGNMENT 0.05

typedef struct LawList {
    RowLaw *laws;
    int count;
} LawList;

static void add_law(LawList *list, RowLaw law) {
    if (isfinite(law.min) || isfinite(law.max) || law.stiffness + law.damping + law.strength > 0)
        list->laws[list->count++] = law;
}

/// Locks `count` freedoms, and as many slots, from these on.
static void lock(LawList *list, Freedom freedom, int slot, int count) {
    for (int i = 0; i < count; i++) add_law(list, (RowLaw){freedom + i, slot + i});
}

static RowLaw sprung(const LobLinkDef *def, Freedom freedom, int slot) {
    return (RowLaw){freedom, slot, def->min, def->max, def->stiffness, def->damping, def->target};
}

static RowLaw driven(const LobLinkDef *def, RowLaw law) {
    if (def->motor) law.speed = def->speed, law.strength = def->strength;
    return law;
}

/// A spring of no length has no direction, so it damps in all of them.
static void add_spring(LawList *list, const LobLinkDef *def) {
    RowLaw law = {FREEDOM_DISTANCE, 0, -INFINITY, INFINITY, def->stiffness, def->damping, def->length};
    if (def->length > 0) add_law(list, law);
    for (int i = 0; def->length == 0 && i < 3; i++) {
        law.freedom = FREEDOM_X + i, law.slot = 1 + i;
        add_law(list, law);
    }
}

static void add_socket_limits(LawList *list, const LobLinkDef *def) {
    if (def->cone < MIN_CONE) lock(list, FREEDOM_SWING_X, 3, 2);
    else if (def->cone < LOB_PI) add_law(list, (RowLaw){FREEDOM_CONE, 3, -INFINITY, def->cone});
    if (def->twist < LOB_PI) add_law(list, (RowLaw){FREEDOM_TWIST, 5, -def->twist, def->twist});
}

static void add_wheel(LawList *list, const LobLinkDef *def) {
    lock(list, FREEDOM_ACROSS_1, 0, 2);
    if (def->stiffness > 0 || isfinite(def->min) || isfinite(def->max)) add_law(list, sprung(def, FREEDOM_SLIDE, 2));
    else lock(list, FREEDOM_SLIDE, 2, 1);
    lock(list, FREEDOM_SWING_X, 3, 2);
    add_law(list, driven(def, (RowLaw){FREEDOM_TWIST, 5, -INFINITY, INFINITY}));
}

int link_laws(const LobLinkDef *def, RowLaw *laws) {
    LawList list = {laws};
    switch (def->kind) {
    case LOB_LINK_SPRING: add_spring(&list, def); break;
    case LOB_LINK_ROD:
    case LOB_LINK_ROPE:
        // A distance of 0 has no direction.
        if (def->length == 0) lock(&list, FREEDOM_X, 1, 3);
        else
            add_law(&list,
                    (RowLaw){FREEDOM_DISTANCE, 0, def->kind == LOB_LINK_ROD ? def->length : -INFINITY, def->length});
        break;
    case LOB_LINK_HINGE:
        lock(&list, FREEDOM_X, 0, 3);
        lock(&list, FREEDOM_SWING_X, 3, 2);
        add_law(&list, driven(def, sprung(def, FREEDOM_TWIST, 5)));
        break;
    case LOB_LINK_SOCKET:
        lock(&list, FREEDOM_X, 0, 3);
        add_socket_limits(&list, def);
        break;
    case LOB_LINK_SLIDER:
    case LOB_LINK_WELD:
        if (def->kind == LOB_LINK_WELD) lock(&list, FREEDOM_X, 0, 3);
        else {
            lock(&list, FREEDOM_ACROSS_1, 0, 2);
            add_law(&list, driven(def, sprung(def, FREEDOM_SLIDE, 2)));
        }
        lock(&list, FREEDOM_SWING_X, 3, 2);
        lock(&list, FREEDOM_TWIST, 5, 1);
        break;
    case LOB_LINK_WHEEL: add_wheel(&list, def); break;
    }
    return list.count;
}

void pose_link(LinkPose *pose, const Link *link, const Frame frames[2], double twist) {
    pose->link = link, pose->frames = frames, pose->has_angles = false, pose->twist = twist;
    for (int end = 0; end < 2; end++)
        pose->ends[end] =
            lob_vec3_is_zero(link->ends[end]) ? frames[end].origin : frame_to_world(&frames[end], link->ends[end]);
}

/// The first way across is in the XY plane if it can be, so that in a flat world the second is Z.
static LobVec3 slide_direction(const LinkPose *pose, Freedom freedom) {
    LobVec3 slide = pose->link->slide, direction = slide;
    if (freedom != FREEDOM_SLIDE) {
        direction = fabs(slide.z) < 0.9 ? lob_vec3(-slide.y, slide.x, 0) : lob_vec3(0, -slide.z, slide.y);
        direction = lob_vec3_scale(direction, 1 / magnitude(direction));
    }
    return lob_quat_rotate(pose->frames[1].rotation,
                           freedom == FREEDOM_ACROSS_2 ? lob_vec3_cross(slide, direction) : direction);
}

static void measure_angle(LinkPose *pose, Freedom freedom, RowGeometry *row) {
    if (!pose->has_angles) {
        LobQuat rotation = joint_rotation(pose->link, pose->frames);
        pose->basis = basis_of(lob_quat_mul(pose->frames[1].rotation, pose->link->axes[1]));
        pose->axis = lob_quat_rotate(rotation, lob_vec3(0, 0, 1));
        pose->twist = twist_angle(rotation, pose->twist);
        pose->has_angles = true;
    }
    LobVec3 axis = pose->axis, couple;
    double alignment = greater(1 + axis.z, MIN_ALIGNMENT);
    if (freedom == FREEDOM_TWIST) {
        row->value = pose->twist;
        couple = lob_vec3(axis.x / alignment, axis.y / alignment, (1 + axis.z) / alignment);
    } else if (freedom == FREEDOM_CONE) {
        double sine = sqrt(axis.x * axis.x + axis.y * axis.y);
        row->value = real_atan2(sine, axis.z);
        couple = lob_vec3_scale(lob_vec3(-axis.y, axis.x, 0), sine > AXIS_EPSILON ? 1 / sine : 0);
    } else {
        // Twice the sine of half the swing, which grows all the way to a half turn.
        row->value = (freedom == FREEDOM_SWING_X ? -axis.y : axis.x) / sqrt(alignment / 2);
        couple = freedom == FREEDOM_SWING_X ? lob_vec3(1, 0, -axis.x / alignment) : lob_vec3(0, 1, -axis.y / alignment);
    }
    row->couple = basis_apply(&pose->basis, couple);
}

RowGeometry measure_row(LinkPose *pose, Freedom freedom) {
    RowGeometry row = {.points = {pose->ends[0], pose->ends[1]}};
    LobVec3 apart = lob_vec3_sub(pose->ends[0], pose->ends[1]);
    if (freedom >= FREEDOM_SWING_X) {
        measure_angle(pose, freedom, &row);
        return row;
    }
    if (freedom == FREEDOM_DISTANCE) {
        double distance = magnitude(apart);
        row.force = distance > MIN_SAFE_LENGTH ? lob_vec3_scale(apart, 1 / distance) : lob_vec3(0, -1, 0);
    } else if (freedom <= FREEDOM_Z)
        row.force = lob_vec3(freedom == FREEDOM_X, freedom == FREEDOM_Y, freedom == FREEDOM_Z);
    else {
        row.force = slide_direction(pose, freedom);
        row.points[1] = row.points[0];
    }
    row.value = lob_vec3_dot(apart, row.force);
    return row;
}
