#include "app/ui/notice.h"

#include "app/cli/messages.h"
#include "platform/clock.h"

#include <stdarg.h>
#include <stdio.h>

static const double NOTICE_SECONDS = 5;

void notice_show(Notice *notice, ThemeColor color, const char *text) {
    *notice = (Notice){.color = color, .until = clock_now() + NOTICE_SECONDS};
    snprintf(notice->text, sizeof notice->text, "%s", text);
}

void notice_print(Notice *notice, ThemeColor color, const char *format, ...) {
    char text[NOTICE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_message("%s", text);
    notice_show(notice, color, text);
}

bool notice_expire(Notice *notice) {
    bool expires = notice->until > 0 && clock_now() > notice->until;
    if (expires) notice->until = 0;
    return expires;
}
