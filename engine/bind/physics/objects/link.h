/// What the files that bind links share.
#ifndef BIND_PHYSICS_OBJECTS_LINK_H
#define BIND_PHYSICS_OBJECTS_LINK_H

#include "bind/physics/shared.h"

// link_options.c

typedef struct LinkKind {
    const char *name;
    const Field *options;
} LinkKind;

enum { LINK_KIND_COUNT = LOB_LINK_WHEEL + 1 };
extern const LinkKind link_kinds[LINK_KIND_COUNT];
/// The most force or torque, or nil for no limit.
extern const FieldKind kind_strength;

// joined_poses.c

typedef struct JoinedPose {
    LobVec3 position;
    LobQuat rotation;
} JoinedPose;

/// What a link's userdata keeps.
typedef struct LinkRecord {
    LobLinkDef def;
    bool has_poses;      ///< It is a joint, and has been in a world.
    JoinedPose poses[2]; ///< Of `a` and `b`.
} LinkRecord;

/// Notes the present poses of a joint's bodies, unless it has been joined before.
void note_joined_poses(LinkRecord *link);
/// Creates the link as if its bodies lay in those poses.
LobLink create_in_joined_poses(LobWorld *world, const LinkRecord *link, LobError *error);
/// The `contents` of a link's BindType.
int push_joined_poses(lua_State *L);
/// Whether a link in a world is a joint whose bodies no longer lie, relative to each other, as they were joined.
bool have_joined_bodies_shifted(const WorldObject *object);

#endif
