#include "fuzz.h"

#include "app/cli/options.h"

enum { MOST_ARGUMENTS = 64 };

/// Each line is an argument.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *rest = text, *arguments[MOST_ARGUMENTS] = {"lob"};
    int count = 1;
    while (rest && count < MOST_ARGUMENTS) arguments[count++] = strsep(&rest, "\n");
    Options options;
    LobError error = {""};
    if (options_parse(&options, count, arguments, &error)) {
        require(options.output_count <= MAX_OUTPUTS && options.threads <= LOB_MAX_THREADS && options.megabytes > 0);
        require(options.include_count <= MAX_INCLUDES && !options.settings[MAX_SETTINGS].name);
        require(isfinite(options.seconds + options.scale + options.config.rate));
    } else {
        require(error.message[0]);
    }
    overrides_free(&options.overrides);
    free(text);
    return 0;
}
