#include "driver.h"

int main(void) {
    return run_cases("tests/c/scene/keep_world_cases.lua");
}
