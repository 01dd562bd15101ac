#include "../../support.h"

#include "app/ui/ui.h"

static double linear(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

/// WCAG 2's relative luminance.
static double luminance(ThemeColor rgb) {
    LobColor color = theme_color(rgb, 1);
    return 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
}

static void all_text_has_a_contrast_of_4_5(void **state) {
    (void)state;
    const ThemeColor texts[] = {COLOR_FAINT, COLOR_DIM,     COLOR_TEXT, COLOR_ACCENT,
                                COLOR_GOOD,  COLOR_CHANGED, COLOR_MARK, COLOR_ERROR};
    const ThemeColor grounds[] = {COLOR_PANEL, COLOR_WELL, COLOR_ERROR_PANEL};
    for (size_t text = 0; text < sizeof texts / sizeof *texts; text++)
        for (size_t ground = 0; ground < sizeof grounds / sizeof *grounds; ground++)
            assert_true((luminance(texts[text]) + 0.05) / (luminance(grounds[ground]) + 0.05) >= 4.5);
}

static void panels_grow_with_the_window(void **state) {
    (void)state;
    assert_near(ui_zoom(lob_vec2(640, 480)), 1, 0);
    assert_near(ui_zoom(lob_vec2(1600, 900)), 1600 / 1280.0, 0);
    assert_near(ui_zoom(lob_vec2(3840, 2160)), 3840 / 1280.0, 0);
    assert_near(ui_zoom(lob_vec2(3840, 720)), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_text_has_a_contrast_of_4_5),
                                       cmocka_unit_test(panels_grow_with_the_window)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
