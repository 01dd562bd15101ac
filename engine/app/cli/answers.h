/// `--why`, `--solve` and `--slack`. Each prints its answer, or else why there is none, and returns the exit status.
#ifndef APP_CLI_ANSWERS_H
#define APP_CLI_ANSWERS_H

#include "app/cli/options.h"
#include "scene/session/session.h"

/// About a run that has ended, whose last good tick is `tick`.
int answer_why(Session *session, const char *expression, Tick tick);
/// These two make a muted run of their own. The solution joins the options' overrides.
int answer_solve(Options *options, LobWorkers workers);
int answer_slack(const Options *options, LobWorkers workers);

#endif
