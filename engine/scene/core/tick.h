/// The unit of scene time.
#ifndef SCENE_CORE_TICK_H
#define SCENE_CORE_TICK_H

#include <stdint.h>

/// A tick's number. 0 is set-up.
typedef int64_t Tick;

/// Far beyond any run, and still exact as a double.
#define MAX_TICK 1e15

#endif
