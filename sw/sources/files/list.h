/* The files that a list of paths names. */
#ifndef CT_SOURCES_FILES_LIST_H
#define CT_SOURCES_FILES_LIST_H

#include "base/buffer.h"

/* Start zeroed. */
typedef struct {
    ct_buffer paths;          /* ends with NULL */
    ct_buffer may_be_foreign; /* a bool each: found in a folder, with an ending that says nothing */
    uint64_t total_size;
} ct_file_list;

/* `paths` are files, folders or "-", and end with NULL. A folder gives its files at any depth, in
 * the order of their names, but for hidden and unfinished ones. Free the list even if this fails.
 */
ct_status ct_file_list_fill(ct_file_list *list, const char *const *paths, ct_error *error);
void ct_file_list_free(ct_file_list *list);

#endif
