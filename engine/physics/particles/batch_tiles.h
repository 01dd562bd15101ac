/// Which particles of a batch may meet a tile. Included by batch_kernel.h.

/// The first and the last of `count` cells that a move covers. Distances are in cells.
HOT void cover_cells(Lanes from, Lanes to, double margin, size_t count, Cells *first, Cells *last) {
    Lanes end = splat((double)count - 1), none = splat(0);
    *first = __builtin_convertvector(lanes_min(lanes_max(lanes_min(from, to) - margin, none), end), Cells);
    *last = __builtin_convertvector(lanes_min(lanes_max(lanes_max(from, to) + margin, none), end), Cells);
}

/// The cells that each move covers, as the index of the top left one, and the further columns and rows.
typedef struct Covers {
    int32_t first[WORD_BITS], across[WORD_BITS], down[WORD_BITS];
} Covers;

static bool any_blocks(const TileZone *zone, const Covers *covers, size_t i) {
    const int most = 8; // past this, the full search is quicker
    if (covers->across[i] > most || covers->down[i] > most) return true;
    const uint32_t *signs = zone->map->signs + covers->first[i];
    for (int row = 0; row <= covers->down[i]; row++, signs += zone->map->columns)
        for (int column = 0; column <= covers->across[i]; column++)
            if (zone->blocks[signs[column] % SIGN_CLASSES]) return true;
    return false;
}

/// A bit for each of `count` particles, a multiple of LANES and at most WORD_BITS. It ignores the brake, which only
/// shortens a move.
static uint64_t meet_tiles(const FlightBatch *batch, const TileZone *zone, const Columns *c, size_t first,
                           size_t count) {
    const LobTilesDef *map = zone->map;
    double scale = 1 / map->size, margin = zone->margin * scale;
    Covers covers;
    Cells spread = {0};
    for (size_t i = 0; i < count; i += LANES) {
        Lanes x = load(c->x + first + i), y = load(c->y + first + i);
        Lanes next_x = next_position(batch, x, load(c->vx + first + i), batch->force.x);
        Lanes next_y = next_position(batch, y, load(c->vy + first + i), batch->force.y);
        Cells left, right, top, bottom;
        cover_cells((x - zone->corner.x) * scale, (next_x - zone->corner.x) * scale, margin, map->columns, &left,
                    &right);
        cover_cells((zone->corner.y - y) * scale, (zone->corner.y - next_y) * scale, margin, map->rows, &top, &bottom);
        const Cells found[] = {top * (int32_t)map->columns + left, right - left, bottom - top};
        memcpy(covers.first + i, &found[0], sizeof(Cells));
        memcpy(covers.across + i, &found[1], sizeof(Cells));
        memcpy(covers.down + i, &found[2], sizeof(Cells));
        spread |= found[1] | found[2];
    }
    bool only_corners = true;
    for (int lane = 0; lane < LANES; lane++) only_corners &= spread[lane] <= 1;
    uint64_t bits = 0;
    for (size_t i = count; i-- > 0 && !only_corners;) bits = 2 * bits + any_blocks(zone, &covers, i);
    for (size_t i = count; i-- > 0 && only_corners;) {
        const uint32_t *upper = map->signs + covers.first[i], *lower = upper + (size_t)covers.down[i] * map->columns;
        bits =
            2 * bits + (zone->blocks[upper[0] % SIGN_CLASSES] | zone->blocks[upper[covers.across[i]] % SIGN_CLASSES] |
                        zone->blocks[lower[0] % SIGN_CLASSES] | zone->blocks[lower[covers.across[i]] % SIGN_CLASSES]);
    }
    return bits;
}
