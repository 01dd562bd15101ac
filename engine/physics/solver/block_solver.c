#include "physics/solver/block_solver.h"

typedef struct Problem {
    const Wedge *wedge;
    double lacking[MAX_TOUCHES]; ///< The speed that each wall needs added along its normal, with no push at all.
    double tolerance;
    double narrowest; ///< The least squared volume that the normals of the walls that push may span.
} Problem;

/// Up to three walls that push; no more are ever needed.
typedef struct Answer {
    int walls[3], count;
    LobVec3 pushes, total;
} Answer;

static LobVec3 normal_of(const Problem *problem, int wall) {
    return problem->wedge->grips[wall]->normal;
}

/// Finds the pushes that leave its walls with nothing lacking. False unless all push, and no other wall needs to.
static bool try_answer(const Problem *problem, Answer *answer) {
    double overlaps[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, lacking[3] = {0};
    LobVec3 rows[3];
    for (int i = 0; i < answer->count; i++) {
        lacking[i] = problem->lacking[answer->walls[i]];
        for (int j = 0; j < answer->count; j++)
            overlaps[i][j] = lob_vec3_dot(normal_of(problem, answer->walls[i]), normal_of(problem, answer->walls[j]));
    }
    for (int i = 0; i < 3; i++) rows[i] = lob_vec3(overlaps[i][0], overlaps[i][1], overlaps[i][2]);
    double volume = lob_vec3_dot(rows[0], lob_vec3_cross(rows[1], rows[2]));
    if (volume < problem->narrowest) return false;
    answer->pushes = answer->total = lob_vec3(0, 0, 0);
    for (int i = 0; i < answer->count; i++)
        answer->pushes = lob_vec3_add_scaled(answer->pushes, lob_vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]),
                                             lacking[i] / volume);
    for (int i = 0; i < answer->count; i++) {
        double push = lob_vec3_component(answer->pushes, i);
        if (push < 0) return false;
        answer->total = lob_vec3_add_scaled(answer->total, normal_of(problem, answer->walls[i]), push);
    }
    for (int i = 0; i < problem->wedge->count; i++)
        if (lob_vec3_dot(answer->total, normal_of(problem, i)) < problem->lacking[i] - problem->tolerance) return false;
    return true;
}

static bool find_answer(const Problem *problem, Answer *answer) {
    int count = problem->wedge->count;
    for (int a = 0; a < count; a++)
        for (int b = a; b < count; b++)
            for (int c = b; c < (b == a ? b + 1 : count); c++) {
                *answer = (Answer){{a, b, c}, 1 + (b > a) + (c > b)};
                if (try_answer(problem, answer)) return true;
            }
    *answer = (Answer){.count = 0};
    return try_answer(problem, answer);
}

LobVec3 wedge_solve(const Wedge *wedge, LobVec3 velocity, double h) {
    Problem problem = {wedge, .narrowest = 1e-8};
    LobVec3 unheld = velocity;
    for (int i = 0; i < wedge->count; i++)
        unheld = lob_vec3_add_scaled(unheld, wedge->grips[i]->normal, -wedge->grips[i]->push);
    problem.tolerance = 1e-10 * largest_component(unheld);
    bool agreed = true;
    for (int i = 0; i < wedge->count; i++) {
        const Grip *grip = wedge->grips[i];
        LobVec3 wall = wedge->colliders[i]->velocity;
        double least = lob_vec3_dot(wall, grip->normal) - grip->distance / h;
        double spare = lob_vec3_dot(velocity, grip->normal) - least;
        agreed &= (grip->push > 0 ? fabs(spare) : -spare) <= problem.tolerance;
        problem.lacking[i] = least - lob_vec3_dot(unheld, grip->normal);
        // A narrow wedge that closes would shoot the thing out at any speed.
        if (!lob_vec3_equal(wall, wedge->colliders[0]->velocity)) problem.narrowest = 0.01;
    }
    Answer answer;
    if (agreed || !find_answer(&problem, &answer)) return velocity;
    for (int i = 0; i < wedge->count; i++) wedge->grips[i]->push = 0;
    for (int i = 0; i < answer.count; i++) wedge->grips[answer.walls[i]]->push = lob_vec3_component(answer.pushes, i);
    return lob_vec3_add(unheld, answer.total);
}
