#include "physics/state/link_geometry.h"

#include "base/elementary/real.h"

void update_link_geometry(Link *link) {
    const LobLinkDef *def = &link->def;
    if (!is_joint(def->kind)) {
        link->ends[0] = def->at_a;
        link->ends[1] = def->b.id.world ? def->at_b : def->anchor;
        return;
    }
    bool has_axle = def->kind != LOB_LINK_SLIDER && def->kind != LOB_LINK_WELD;
    LobQuat axes = has_axle ? lob_quat_between(lob_vec3(0, 0, 1), def->axis) : lob_quat_identity();
    for (int end = 0; end < 2; end++) {
        if (end == 1 && def->kind == LOB_LINK_WHEEL)
            axes = lob_quat_mul(lob_quat_axis_angle(def->up, def->steer), axes);
        link->ends[end] = frame_to_local(&link->joined[end], def->anchor);
        link->axes[end] = lob_quat_mul(lob_quat_conjugate(link->joined[end].rotation), axes);
    }
    link->slide =
        unrotate(link->joined[1].rotation, lob_vec3_normalized(def->kind == LOB_LINK_WHEEL ? def->up : def->axis));
}

LobQuat joint_rotation(const Link *link, const Frame frames[2]) {
    return lob_quat_mul(lob_quat_conjugate(lob_quat_mul(frames[1].rotation, link->axes[1])),
                        lob_quat_mul(frames[0].rotation, link->axes[0]));
}

double twist_angle(LobQuat rotation, double near) {
    double angle = 2 * real_atan2(rotation.z, rotation.w);
    return angle + 2 * LOB_PI * round((near - angle) / (2 * LOB_PI));
}

bool are_joined(const LobWorld *world, const Body *a, const Body *b) {
    if (a->link_count > b->link_count) return are_joined(world, b, a);
    for (const Link *link = next_link_of(world, a, NULL); link; link = next_link_of(world, a, link))
        if (is_joint(link->def.kind) && !link->def.collide && other_end(link, a) == b) return true;
    return false;
}
