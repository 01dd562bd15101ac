/// What lob itself tells the terminal: messages, and its exit status.
#ifndef APP_CLI_MESSAGES_H
#define APP_CLI_MESSAGES_H

#include "base/error.h"

enum { STATUS_FAILED = 1, STATUS_WRONG_CALL = 2 };

/// Writes "lob: " and a line to stderr.
void log_message(const char *format, ...) PRINTF_LIKE(1);

#endif
