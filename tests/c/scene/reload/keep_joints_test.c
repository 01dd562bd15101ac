#include "../driver.h"

int main(void) {
    return run_cases("tests/c/scene/reload/keep_joints_cases.lua");
}
