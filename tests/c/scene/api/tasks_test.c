#include "../driver.h"

int main(void) {
    return run_cases("tests/c/scene/api/tasks_cases.lua");
}
