#include "export/png.h"

#include "base/error.h"
#include "base/output.h"

#include <SDL_image.h>

bool export_png(Pixels pixels, const char *path, LobError *error) {
    OutputFile output;
    if (!output_open(&output, path, error)) return false;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels.data, pixels.width, pixels.height, 32,
                                                              pixels.width * 4, SDL_PIXELFORMAT_ARGB8888);
    // A write error is reported, with its cause, when the file is committed.
    bool encoded =
        surface && (IMG_SavePNG_RW(surface, SDL_RWFromFP(output.file, SDL_FALSE), 1) == 0 || ferror(output.file));
    SDL_FreeSurface(surface);
    if (encoded) return output_commit(&output, error);
    output_abandon(&output);
    return error_set(error, "cannot write %s: %s", path, SDL_GetError());
}
