#include "driver.h"

int main(void) {
    return run_cases("tests/c/scene/tasks_cases.lua");
}
