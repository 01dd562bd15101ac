#include "driver.h"

int main(void) {
    return run_cases("tests/c/scene/recovery_cases.lua");
}
