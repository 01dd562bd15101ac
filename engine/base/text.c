#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t hash_of(const Text *text) {
    uint64_t hash = text->length + ((uint64_t)text->problem << 40);
    for (size_t i = 0; i < text->length; i += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, text->bytes + i, text->length - i < sizeof word ? text->length - i : sizeof word);
        hash = lob_random_seeded(hash ^ word).state + i;
    }
    return hash;
}

/// Returns an errno. A file that grows meanwhile is read as far as it went.
static int read_into(Text **text, int descriptor) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
    if (status.st_size > (off_t)MAX_FILE_MEGABYTES << 20) return EFBIG;
    Text *larger = realloc(*text, sizeof **text + status.st_size + 1);
    if (!larger) return ENOMEM;
    *text = larger;
    ssize_t got;
    while ((got = read(descriptor, larger->bytes + larger->length, status.st_size - larger->length)) > 0)
        larger->length += got;
    return got < 0 ? errno : 0;
}

Text *text_read(const char *path) {
    Text *text = calloc(1, sizeof *text + 1);
    if (!text) return NULL;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK); // opening a pipe must not wait for a writer
    int problem = read_into(&text, descriptor);
    if (descriptor >= 0) close(descriptor);
    text->problem = problem;
    if (problem) text->length = 0;
    text->bytes[text->length] = '\0';
    text->hash = hash_of(text);
    return text;
}

const char *text_problem(const Text *text) {
    _Static_assert(MAX_FILE_MEGABYTES == 1024, "the message names the limit");
    if (text->problem == EFBIG) return "it is larger than the limit of 1024 MB";
    return text->problem == ESPIPE ? "it is not an ordinary file" : strerror(text->problem);
}

const char *text_start(const Text *text) {
    return text->bytes + (strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

bool is_utf16(const char *bytes, size_t length) {
    if (length < 2) return false;
    return memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0 || !bytes[0] != !bytes[1];
}
