#include "../driver.h"

int main(void) {
    return run_cases("tests/c/scene/assets/mesh_files_cases.lua");
}
