/// embed OUTPUT FILE...: writes the C source of the `engine_files` array. engine/scene/realm.lua is named
/// "scene/realm".
#include <stdio.h>
#include <string.h>

static const char *name_of(const char *path) {
    for (const char *found; (found = strstr(path, "engine/"));) path = found + strlen("engine/");
    return path;
}

int main(int count, char **arguments) {
    if (count < 3 || !freopen(arguments[1], "w", stdout)) return 1;
    printf("#include \"scene/state/engine_files.h\"\n");
    for (int i = 2; i < count; i++) {
        FILE *file = fopen(arguments[i], "rb");
        if (!file) return 1;
        printf("static const unsigned char file_%d[] = {", i);
        for (int byte; (byte = getc(file)) != EOF;) printf(byte == '\n' ? "%d,\n" : "%d,", byte);
        printf("0};\n");
        fclose(file);
    }
    printf("const EngineFile engine_files[] = {\n");
    for (int i = 2; i < count; i++) {
        const char *name = name_of(arguments[i]);
        printf("{\"%.*s\", (const char *)file_%d},\n", (int)(strlen(name) - strlen(".lua")), name, i);
    }
    printf("{0}};\n");
    return fclose(stdout) != 0;
}
