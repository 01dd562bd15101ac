/// What lob itself tells the terminal: messages, and its exit status.
#ifndef APP_CLI_MESSAGES_H
#define APP_CLI_MESSAGES_H

#include "base/error.h"

/// STATUS_ANSWER_IS_NO is for a condition that never holds, a goal out of reach or a check that differs.
enum { STATUS_FAILED = 1, STATUS_WRONG_CALL = 2, STATUS_ANSWER_IS_NO = 3 };

/// Writes "lob: " and a line to stderr.
void log_message(const char *format, ...) PRINTF_LIKE(1);

#endif
