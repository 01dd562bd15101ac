#include <lob/noise.h>

/// Gradient noise is zero at the corners of its cells. This shift keeps whole-number points away from them.
static const double LATTICE_SHIFT[3] = {0.382, 0.618, 0.447};
/// With unit gradients the noise is at most half a cell's diagonal, at a cell's centre.
static const double PEAK = 0.8660254037844387;

/// A unit vector that depends only on the seed and the corner.
static LobVec3 gradient(uint64_t seed, const int64_t corner[3]) {
    LobRandom random = lob_random_seeded(seed);
    for (int axis = 0; axis < 3; axis++) random = lob_random_seeded(random.state + (uint64_t)corner[axis]);
    for (;;) { // Marsaglia's method: uniform on the sphere, with no trigonometry
        uint64_t bits = lob_random_bits(&random);
        double u = (double)(bits >> 32) * 0x1p-31 - 1, v = (double)(bits & UINT32_MAX) * 0x1p-31 - 1;
        double square = u * u + v * v;
        if (square < 1) return lob_vec3(2 * u * sqrt(1 - square), 2 * v * sqrt(1 - square), 1 - 2 * square);
    }
}

/// Perlin's quintic fade: from 0 to 1, with no slope or curvature at either end.
static double fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

double lob_noise(uint64_t seed, LobVec3 point) {
    int64_t cell[3];
    double within[3], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double place = lob_vec3_component(point, axis) + LATTICE_SHIFT[axis];
        cell[axis] = (int64_t)fmod(floor(place), 0x1p62);
        within[axis] = place - floor(place);
    }
    for (int i = 0; i < 8; i++) {
        int64_t corner[3];
        double offset[3], weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int side = i >> axis & 1;
            corner[axis] = cell[axis] + side;
            offset[axis] = within[axis] - side;
            weight *= fade(1 - fabs(offset[axis]));
        }
        sum += weight * lob_vec3_dot(gradient(seed, corner), lob_vec3(offset[0], offset[1], offset[2]));
    }
    return sum / PEAK;
}
