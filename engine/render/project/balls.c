/// Projects balls. A ball's detail follows its size on the screen, so that its lines stay a few units apart.
#include "base/error.h"
#include "render/project/instance.h"

/// Radii on the screen, in units. From the last on, a ball is its own mesh.
static const double TINY = 2.5, SMALL = 8, LARGE = 16;
/// Likewise for a ball with faces, whose lines must be their edges.
static const double SMALL_SOLID = 6, LARGE_SOLID = 12;
/// In radians. With a `crease` of this or more, a ball's own mesh shows only its silhouette.
static const float MIN_SMOOTH_CREASE = 0.14f;
/// How much of white is mixed into a meridian, in 256ths.
enum { MERIDIAN_WHITENESS = 170 };

/// A ball on its way to the screen. `instance` has the command's own mesh.
typedef struct Ball {
    Projector *projector;
    Instance instance;
    LobSphere sphere; ///< In eye space.
    double size;      ///< Its radius on the screen, in units.
    Pass pass;
} Ball;

/// The instance is a copy, which gets the mesh.
static void project_part(const Ball *ball, Instance instance, BallMeshKind kind, const Style *style) {
    Style plain = *style;
    plain.has_crease = false;
    instance.style = &plain;
    instance.mesh = ball_mesh(ball->projector->ball_meshes, kind);
    instance.triangle_count = instance.mesh->triangle_count;
    project_instance(ball->projector, &instance, ball->pass);
}

static void project_as(const Ball *ball, BallMeshKind kind) {
    project_part(ball, ball->instance, kind, ball->instance.style);
}

static BallMeshKind circle_for(double size) {
    return size < TINY ? CIRCLE_OF_8 : size < SMALL ? CIRCLE_OF_16 : CIRCLE_OF_24;
}

/// The great circle that faces the eye.
static void project_silhouette(const Ball *ball) {
    LobVec3 back = ball->projector->projection.is_ortho ? lob_vec3(0, 0, 1)
                                                        : lob_vec3_normalized(lob_vec3_negate(ball->sphere.center));
    LobVec3 right = lob_vec3_normalized(lob_vec3(back.z, 0, -back.x)),
            axes[] = {right, lob_vec3_cross(back, right), back};
    Instance facing = ball->instance;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            facing.to_eye.m[row][column] = 2 * ball->sphere.radius * lob_vec3_component(axes[column], row);
    project_part(ball, facing, circle_for(ball->size), facing.style);
}

static void project_cage(const Ball *ball) {
    if (ball->size < SMALL) project_silhouette(ball);
    if (ball->size >= TINY) project_as(ball, ball->size < SMALL ? CAGE_OF_4_MERIDIANS : CAGE_OF_8_MERIDIANS);
}

static void project_surface(const Ball *ball, bool is_flat) {
    const Style *style = ball->instance.style;
    bool is_solid = !is_flat && has_faces(style), is_smooth = style->has_crease && style->crease >= MIN_SMOOTH_CREASE;
    bool needs_own_mesh = style->texture || (style->has_crease && !is_smooth);
    if (needs_own_mesh || !(ball->size < (is_solid ? LARGE_SOLID : LARGE)))
        project_instance(ball->projector, &ball->instance, ball->pass);
    else if (is_flat) project_as(ball, circle_for(ball->size));
    else if (is_smooth && ball->pass == PASS_LINES) project_silhouette(ball);
    else if (is_solid) project_as(ball, ball->size < SMALL_SOLID ? SPHERE_OF_8_SLICES : SPHERE_OF_12_SLICES);
    else project_cage(ball);
}

/// A wide meridian would cover most of a small ball.
static void project_meridian(const Ball *ball) {
    Style style = *ball->instance.style;
    style.width = (float)lesser(clamped(ball->size / SMALL, 1, 2) * style.width, MAX_LINE_WIDTH);
    style.color = argb_with_alpha(argb_mix(style.color, 0xffffffff, MERIDIAN_WHITENESS), argb_alpha(style.color));
    set_line_style(ball->projector, &style);
    project_part(ball, ball->instance, style.has_crease && ball->size >= LARGE ? MERIDIAN_OF_24 : MERIDIAN_OF_8,
                 &style);
}

void project_ball(Projector *projector, const BallCommand *command, Pass pass, Argb background) {
    if (!projector->ball_meshes && !(projector->ball_meshes = ball_meshes_create())) {
        projector->failed = !error_no_memory(projector->error);
        return;
    }
    const Projection *projection = &projector->projection;
    LobSphere sphere = {transform_point(&projection->view, command->sphere.center), command->sphere.radius};
    double diameter = 2 * sphere.radius;
    LobMatrix at =
        lob_mat4_compose((LobPose){command->sphere.center, command->rotation, {diameter, diameter, diameter}});
    Instance instance = {command->mesh, &command->command.style, .is_affine = true, background,
                         command->mesh->triangle_count};
    multiply_affine(&projection->view, &at, &instance.to_eye);
    double zoom = projection->focal * perspective_scale(projection, sphere.center) / projection->scale;
    bool is_ahead = -sphere.center.z - sphere.radius >= projection->near;
    instance.skips_back_faces = is_ahead && !command->is_flat && pass != PASS_TRANSLUCENT && !instance.style->texture;
    Ball ball = {projector, instance, sphere, is_ahead ? sphere.radius * zoom : INFINITY, pass};
    project_surface(&ball, command->is_flat);
    if (!command->is_marked || pass != PASS_LINES) return;
    if (command->is_flat) project_as(&ball, SPOKE);
    else project_meridian(&ball);
}
