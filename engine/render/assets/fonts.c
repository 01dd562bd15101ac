#include "render/assets/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

enum { TYPEFACES = TYPEFACE_MONO + 1, REPLACEMENT = 0xfffd, TAB_SPACES = 4, MAX_GLYPH_PIXELS = 4096 };
/// The cache starts afresh when it is half full, or holds this many bytes.
enum { CACHE_SLOTS = 16384, CACHE_BYTES = 64 << 20 };
enum { LOOKUP_WORK = 10, RENDER_WORK = 100000 };

static const char *const PATTERNS[TYPEFACES] = {"sans-serif", "sans-serif:bold", "monospace"};

/// The fonts for a typeface, best first. Each is opened when it is first needed.
typedef struct Family {
    FcFontSet *choices;
    TTF_Font **opened;
} Family;

typedef struct Slot {
    uint64_t key; ///< 0 if it is free.
    Glyph glyph;
} Slot;

struct Fonts {
    FcConfig *config;
    Family families[TYPEFACES];
    size_t glyph_count, bytes;
    double work;
    Slot slots[CACHE_SLOTS];
};

Fonts *fonts_create(void) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (fonts && TTF_Init() == 0) return fonts;
    free(fonts);
    return NULL;
}

static void forget_glyphs(Fonts *fonts) {
    for (int i = 0; i < CACHE_SLOTS && fonts->glyph_count > 0; i++) {
        if (!fonts->slots[i].key) continue;
        free(fonts->slots[i].glyph.coverage);
        fonts->slots[i] = (Slot){0};
        fonts->glyph_count--;
    }
    fonts->bytes = 0;
}

static void close_family(Family *family) {
    for (int i = 0; family->opened && i < family->choices->nfont; i++)
        if (family->opened[i]) TTF_CloseFont(family->opened[i]);
    free(family->opened);
    if (family->choices) FcFontSetDestroy(family->choices);
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) return;
    forget_glyphs(fonts);
    for (int i = 0; i < TYPEFACES; i++) close_family(&fonts->families[i]);
    if (fonts->config) FcConfigDestroy(fonts->config);
    TTF_Quit();
    free(fonts);
}

static Family *family_of(Fonts *fonts, Typeface typeface) {
    Family *family = &fonts->families[typeface];
    if (family->choices) return family;
    if (!fonts->config) fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)PATTERNS[typeface]);
    if (!pattern) return family;
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    family->choices = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (family->choices) family->opened = calloc(family->choices->nfont + 1, sizeof *family->opened);
    return family;
}

/// Fonts of fixed sizes or of coloured pictures cannot give coverage at any size.
static bool has_outline(const FcPattern *choice, uint32_t letter) {
    FcCharSet *letters;
    FcBool is_outline = FcFalse, is_color = FcFalse;
    FcPatternGetBool(choice, FC_OUTLINE, 0, &is_outline);
    FcPatternGetBool(choice, FC_COLOR, 0, &is_color);
    return is_outline && !is_color && FcPatternGetCharSet(choice, FC_CHARSET, 0, &letters) == FcResultMatch &&
           FcCharSetHasChar(letters, letter);
}

static TTF_Font *open_choice(const FcPattern *choice, int pixels) {
    FcChar8 *path;
    int index = 0;
    if (FcPatternGetString(choice, FC_FILE, 0, &path) != FcResultMatch) return NULL;
    FcPatternGetInteger(choice, FC_INDEX, 0, &index);
    TTF_Font *font = TTF_OpenFontIndex((const char *)path, pixels, index);
    if (font) TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    return font;
}

static TTF_Font *font_with(Family *family, uint32_t letter, int pixels) {
    for (int i = 0; family->opened && i < family->choices->nfont; i++) {
        if (!has_outline(family->choices->fonts[i], letter)) continue;
        if (!family->opened[i]) family->opened[i] = open_choice(family->choices->fonts[i], pixels);
        if (family->opened[i] && TTF_SetFontSize(family->opened[i], pixels) == 0) return family->opened[i];
    }
    return NULL;
}

static Glyph box_glyph(int pixels) {
    int side = pixels / 14 + 1, width = pixels / 2 + 1, height = pixels * 3 / 4 + 1;
    Glyph glyph = {side, -height, width, height, width + 2 * side, malloc((size_t)width * height)};
    for (int y = 0; glyph.coverage && y < height; y++)
        for (int x = 0; x < width; x++)
            glyph.coverage[y * width + x] = x < side || y < side || x >= width - side || y >= height - side ? 255 : 0;
    return glyph;
}

static Glyph font_glyph(TTF_Font *font, uint32_t letter) {
    int min_x, max_x, min_y, max_y, advance;
    if (TTF_GlyphMetrics32(font, letter, &min_x, &max_x, &min_y, &max_y, &advance) != 0) return (Glyph){0};
    // The surface starts at the pen and the ascent, unless the glyph reaches beyond them. Its palette is a ramp.
    SDL_Surface *surface =
        TTF_RenderGlyph32_Shaded(font, letter, (SDL_Color){255, 255, 255, 255}, (SDL_Color){.a = 255});
    if (!surface) return (Glyph){.advance = advance};
    Glyph glyph = {SDL_min(min_x, 0), -SDL_max(max_y, TTF_FontAscent(font)),  surface->w, surface->h,
                   advance,           malloc((size_t)surface->w * surface->h)};
    for (int y = 0; glyph.coverage && y < glyph.height; y++)
        memcpy(glyph.coverage + y * glyph.width, (const uint8_t *)surface->pixels + y * surface->pitch, glyph.width);
    SDL_FreeSurface(surface);
    return glyph;
}

static Glyph render_glyph(Fonts *fonts, Typeface typeface, uint32_t letter, int pixels) {
    uint32_t shown = letter == '\t' ? ' ' : letter;
    TTF_Font *font = font_with(family_of(fonts, typeface), shown, pixels);
    Glyph glyph = font ? font_glyph(font, shown) : box_glyph(pixels);
    if (!glyph.coverage || shown == ' ') glyph.width = glyph.height = 0;
    if (letter == '\t') glyph.advance *= TAB_SPACES;
    return glyph;
}

uint32_t take_letter(TextLine *line) {
    FcChar32 letter;
    int length = FcUtf8ToUcs4((const FcChar8 *)line->text, &letter, (int)SDL_min(line->length, 4));
    if (length <= 0) letter = REPLACEMENT;
    line->text += SDL_max(length, 1);
    line->length -= SDL_max(length, 1);
    bool is_control = (letter < ' ' && letter != '\t') || (letter >= 0x7f && letter < 0xa0);
    bool is_reserved =
        (letter >= 0xd800 && letter < 0xe000) || letter == 0xfffe || letter == 0xffff || letter > 0x10ffff;
    bool is_overlong = length > 1 + (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
    return is_control || is_reserved || is_overlong ? REPLACEMENT : letter;
}

static Slot *slot_for(Fonts *fonts, uint64_t key) {
    size_t index = (key * 0x9e3779b97f4a7c15 >> 40) % CACHE_SLOTS;
    while (fonts->slots[index].key && fonts->slots[index].key != key) index = (index + 1) % CACHE_SLOTS;
    return &fonts->slots[index];
}

const Glyph *fonts_take_glyph(Fonts *fonts, TextLine *line, double scale) {
    uint32_t letter = take_letter(line);
    int pixels = (int)clamped(line->size * scale + 0.5, 1, MAX_GLYPH_PIXELS);
    uint64_t key = (uint64_t)pixels << 32 | (uint64_t)line->typeface << 24 | letter;
    fonts->work += LOOKUP_WORK;
    Slot *slot = slot_for(fonts, key);
    if (slot->key) return &slot->glyph;
    if (fonts->glyph_count >= CACHE_SLOTS / 2 || fonts->bytes >= CACHE_BYTES) forget_glyphs(fonts);
    slot = slot_for(fonts, key);
    *slot = (Slot){key, render_glyph(fonts, line->typeface, letter, pixels)};
    fonts->glyph_count++;
    fonts->bytes += (size_t)slot->glyph.width * slot->glyph.height;
    fonts->work += RENDER_WORK + 2.0 * pixels * pixels;
    return &slot->glyph;
}

double fonts_measure(Fonts *fonts, TextLine line, double scale) {
    double width = 0;
    while (line.length > 0) width += fonts_take_glyph(fonts, &line, scale)->advance;
    return width / scale;
}

double fonts_take_work(Fonts *fonts) {
    double work = fonts->work;
    fonts->work = 0;
    return work;
}
