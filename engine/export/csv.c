#include "export/csv.h"

#include "base/number_text.h"
#include "base/output.h"

#include <inttypes.h>
#include <string.h>

/// A spreadsheet evaluates a cell that starts like a formula, even in quotes. A leading apostrophe makes it text.
static void write_name(FILE *file, const char *name, const char *suffix) {
    char first = name[strspn(name, " ")];
    bool like_formula = first && strchr("=+-@\t\r\n", first);
    bool quoted = like_formula || strpbrk(name, ",;\"\t\r\n ");
    fprintf(file, ",%s%s", quoted ? "\"" : "", like_formula ? "'" : "");
    for (; *name; name++) {
        if (*name == '"') fputc('"', file);
        fputc(*name, file);
    }
    fprintf(file, "%s%s", suffix, quoted ? "\"" : "");
}

static void write_header(FILE *file, const SeriesList *list) {
    fputs("tick,time", file);
    for (size_t i = 0; i < list->count; i++)
        for (int part = 0; part < list->items[i].width; part++)
            write_name(file, list->items[i].name,
                       list->items[i].width == 1 ? "" : (char[]){'.', (char)('x' + part), 0});
    fputc('\n', file);
}

static void write_row(FILE *file, const SeriesList *list, Tick tick, double rate) {
    fprintf(file, "%" PRId64 ",%s", tick, number_text((double)tick / rate).text);
    for (size_t i = 0; i < list->count; i++) {
        const double *values = samples_at(&list->items[i].samples, list->items[i].width, tick);
        for (int part = 0; part < list->items[i].width; part++)
            fprintf(file, ",%s", values ? number_text(values[part] + 0.0).text : "");
    }
    fputc('\n', file);
}

static Tick first_row(const SeriesList *list) {
    for (size_t i = 0; i < list->count; i++)
        if (samples_at(&list->items[i].samples, list->items[i].width, 0)) return 0;
    return 1;
}

bool export_csv(const SeriesList *list, Tick last, double rate, const char *path, Progress progress, LobError *error) {
    OutputFile output;
    if (!output_open(&output, path, error)) return false;
    write_header(output.file, list);
    for (Tick tick = first_row(list); tick <= last; tick++) {
        write_row(output.file, list, tick, rate);
        if (!progress.report || progress.report(progress.state, tick)) continue;
        output_abandon(&output);
        return false;
    }
    return output_commit(&output, error);
}
