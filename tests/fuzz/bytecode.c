#include "fuzz.h"

#include "scene/reload/bytecode/bytecode.h"

static void require_within(const Bytes *dump, Bytes part) {
    require(part.size == 0 || (part.start >= dump->start && part.start + part.size <= dump->start + dump->size));
}

static void visit(void *dump, const Prototype *prototype) {
    require_within(dump, prototype->instructions);
    require_within(dump, prototype->source);
    require_within(dump, prototype->body);
    Bytes constants = prototype->constants;
    for (Constant constant; bytecode_next_constant(&constants, &constant);) require_within(dump, constant.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes dump = {data, size};
    bytecode_read(dump, visit, &dump);
    return 0;
}
