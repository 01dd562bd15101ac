#include "driver.h"

int main(void) {
    return run_cases("tests/c/scene/mesh_files_cases.lua");
}
