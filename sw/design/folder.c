#include "design/folder.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/output.h"
#include "design/sources.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#define CLAIMS_FILE "design.txt"

ct_status ct_design_path(const char *folder, const char *name, char path[PATH_MAX],
                         ct_error *error) {
    const char *slash = *folder && folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) >= PATH_MAX)
        return CT_FAIL(error, CT_BAD_INPUT, "the path %.80s... is too long", folder);
    return CT_OK;
}

static bool holds_files(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    int count = 0;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count > 2;
}

ct_status ct_design_write_claims(const char *folder, const ct_design_claims *claims,
                                 const char *dependencies, bool force, ct_error *error) {
    char path[PATH_MAX], mark[CT_TEXT_MARK_SIZE];
    CT_TRY(ct_design_path(folder, CLAIMS_FILE, path, error));
    if (!force && access(path, F_OK) != 0 && holds_files(folder))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "%s holds other files, and no design: name a new folder, or use --force",
                       folder);
    ct_output output;
    CT_TRY(ct_output_open_as(&output, path, CT_FORMAT_DESIGN, force, error));
    fprintf(output.file, "%s\nmax-cycles %u\n%s", (char *)ct_stored_mark(CT_FORMAT_DESIGN, mark),
            claims->max_cycles, claims->pseudo_legal ? "pseudo-legal\n" : "");
    if (claims->left_out)
        fprintf(output.file, "without %s\n",
                ct_name_rules(claims->left_out, (char[CT_RULES_TEXT_SIZE]){0}));
    if (dependencies)
        ct_design_write_sources(dependencies, output.file);
    return ct_output_commit(&output, error);
}

static ct_status read_cycles(const char *text, unsigned *cycles, ct_error *error) {
    char *end;
    const long long number = strtoll(text, &end, 10);
    if (*end || number < CT_DESIGN_LEAST_CYCLES || number > CT_DESIGN_MOST_CYCLES)
        return CT_FAIL(error, CT_BAD_INPUT, "max-cycles takes a number from %d to %d",
                       CT_DESIGN_LEAST_CYCLES, CT_DESIGN_MOST_CYCLES);
    *cycles = (unsigned)number;
    return CT_OK;
}

static ct_status read_claim(char *line, ct_design_claims *claims, ct_error *error) {
    const char *name = strsep(&line, " \t");
    const char *value = line ? line + strspn(line, " \t") : NULL;
    if (value && !strcmp(name, "without"))
        return ct_read_rules(value, &claims->left_out, error);
    if (value && !strcmp(name, "max-cycles"))
        return read_cycles(value, &claims->max_cycles, error);
    if (value && !strcmp(name, "source"))
        return ct_design_check_source(value, error);
    if (!value && !strcmp(name, "pseudo-legal"))
        claims->pseudo_legal = true;
    else if (*name)
        return CT_FAIL(error, CT_BAD_INPUT, "expected pseudo-legal, without RULE or max-cycles N");
    return CT_OK;
}

ct_status ct_design_read_claims(const char *folder, ct_design_claims *claims, ct_error *error) {
    char path[PATH_MAX];
    CT_TRY(ct_design_path(folder, CLAIMS_FILE, path, error));
    if (access(path, F_OK) != 0)
        return CT_FAIL(
            error, CT_BAD_INPUT,
            "%s is not a design's folder: 'chiptest adapt FILE... --out FOLDER' makes one", folder);
    ct_lines opened;
    CT_TRY(ct_lines_open(&opened, path, error));
    CT_CLEANUP(ct_lines_close) ct_lines lines = opened;
    CT_TRY(ct_lines_next(&lines, error));
    const char *mark = lines.text ? lines.text : "";
    CT_TRY(ct_stored_check(CT_FORMAT_DESIGN, mark, strlen(mark), path, NULL, error));
    *claims = (ct_design_claims){.max_cycles = CT_DESIGN_USUAL_CYCLES};
    for (;;) {
        CT_TRY(ct_lines_next(&lines, error));
        if (!lines.text)
            return CT_OK;
        if (read_claim(lines.text, claims, error) != CT_OK)
            return ct_lines_blame(&lines, error);
    }
}
