/// Text as a solid.
#ifndef RENDER_ASSETS_TEXT_MESH_H
#define RENDER_ASSETS_TEXT_MESH_H

#include "render/assets/outlines.h"

#include <lob/mesh.h>

/// Glyphs in their places, with Y down, at a size of 1.
typedef struct SetText {
    LIST(GlyphOutline) glyphs;
} SetText;

/// `text` may have several lines. Only this step uses the fonts.
SetText set_text(Outlines *outlines, Arena *arena, TextLine text);
/// It faces +Z, and its bounds are centred on the origin. `arena` is the text's.
LobMesh *text_mesh(const LobContext *context, Arena *arena, const SetText *text, double size, double depth,
                   LobError *error);

#endif
