/// A square of saturation and value, with bars for hue and opacity.
#ifndef APP_UI_COLOR_PICKER_H
#define APP_UI_COLOR_PICKER_H

#include "app/ui/ui.h"

/// In points.
enum { COLOR_PICKER_HEIGHT = 112 };

/// It keeps its own hue and saturation, which a grey or a black would lose. Starts zeroed.
typedef struct ColorPicker {
    double hue, saturation, value, alpha; ///< Each is 0 to 1.
} ColorPicker;

/// Its widgets are of kind WIDGET_PICKER. It follows `color` if that has been changed by other means.
void picker_draw(ColorPicker *picker, Ui *ui, Rect area, LobColor color);
/// For a press or a drag of one of those. Returns the colour, which has 8 bits a channel.
LobColor picker_on_pointer(ColorPicker *picker, const PointerEvent *event);

#endif
