#include "../driver.h"

int main(void) {
    return run_cases("tests/c/scene/session/saves_and_errors_cases.lua");
}
