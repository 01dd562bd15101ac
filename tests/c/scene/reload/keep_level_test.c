#include "../driver.h"

int main(void) {
    return run_cases("tests/c/scene/reload/keep_level_cases.lua");
}
