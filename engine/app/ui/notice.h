/// A line of news that the status line shows for a few seconds.
#ifndef APP_UI_NOTICE_H
#define APP_UI_NOTICE_H

#include "app/ui/theme.h"
#include "base/error.h"

enum { NOTICE_SIZE = 512 };

/// Starts zeroed.
typedef struct Notice {
    char text[NOTICE_SIZE];
    ThemeColor color;
    double until; ///< On `clock_now`; 0 when there is none.
} Notice;

void notice_show(Notice *notice, ThemeColor color, const char *text);
/// Shows it, and writes it to stderr too.
void notice_print(Notice *notice, ThemeColor color, const char *format, ...) PRINTF_LIKE(3);
/// Clears it if its time is up, and says whether that has just happened.
bool notice_expire(Notice *notice);

#endif
