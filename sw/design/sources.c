#include "design/sources.h"

#include "base/error.h"

#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zlib.h>

static bool checksum_of(const char *path, unsigned long *checksum) {
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    unsigned char bytes[BUFSIZ];
    *checksum = 0;
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file));)
        *checksum = crc32_z(*checksum, bytes, size);
    fclose(file);
    return true;
}

/* The file is one rule for make, whose inputs include Verilator itself. */
void ct_design_write_sources(const char *dependencies, FILE *out) {
    FILE *file = fopen(dependencies, "re");
    if (!file)
        return;
    bool inputs = false;
    for (char *word; fscanf(file, "%ms", &word) == 1; free(word)) {
        char path[PATH_MAX];
        unsigned long checksum;
        if (inputs && !strstr(word, "verilator_bin") && realpath(word, path) &&
            !strpbrk(path, "\r\n") && checksum_of(path, &checksum))
            fprintf(out, "source %08lx %s\n", checksum, path);
        inputs |= !strcmp(word, ":");
    }
    fclose(file);
}

ct_status ct_design_check_source(const char *text, ct_error *error) {
    char *path;
    unsigned long now;
    const unsigned long then = strtoul(text, &path, 16);
    path += *path == ' ';
    if (checksum_of(path, &now) && now != then)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "%s has changed since this build: run 'chiptest adapt' again", path);
    return CT_OK;
}
