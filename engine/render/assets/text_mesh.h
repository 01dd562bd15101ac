/// Text as a solid.
#ifndef RENDER_ASSETS_TEXT_MESH_H
#define RENDER_ASSETS_TEXT_MESH_H

#include "render/assets/outlines.h"

#include <lob/mesh.h>

/// It faces +Z, and its bounds are centred on the origin. `text` may have several lines, and its size is in metres.
LobMesh *text_mesh(const LobContext *context, Outlines *outlines, TextLine text, double depth, LobError *error);

#endif
