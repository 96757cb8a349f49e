#include "sets/file.h"

#include "base/error.h"
#include "base/stored.h"
#include "sets/resources.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

ct_status ct_set_read(const ct_set *set, uint64_t offset, void *bytes, size_t size,
                      ct_error *error) {
    return ct_read_at(set->descriptor, set->name, offset, bytes, size, error);
}

static ct_status read_header(ct_set *set, ct_error *error) {
    struct stat file;
    if (fstat(set->descriptor, &file))
        return ct_fail_errno(error, "read", set->name);
    if (!S_ISREG(file.st_mode))
        return CT_FAIL(error, CT_BAD_INPUT, "%s: a set must be a regular file", set->name);

    uint8_t page[CT_SET_PAGE] = {0};
    const uint64_t size = (uint64_t)file.st_size;
    /* Without this the system reads ahead, and a look-up costs more pages than it needs. */
    posix_fadvise(set->descriptor, 0, 0, POSIX_FADV_RANDOM);
    CT_TRY(ct_set_read(set, 0, page, MIN(size, sizeof page), error));
    posix_fadvise(set->descriptor, 0, 0, POSIX_FADV_NORMAL);
    uint32_t version;
    CT_TRY(
        ct_stored_check(CT_FORMAT_SET, page, MIN(size, sizeof page), set->name, &version, error));
    const ct_status status = ct_header_read(page, version, size, &set->header, error);
    if (status != CT_OK)
        ct_error_prefix(error, "%s", set->name);
    return status;
}

static ct_status keep_if_sound(ct_status status, ct_set **set) {
    if (status != CT_OK)
        ct_set_release(set);
    return status;
}

ct_status ct_set_adopt(int descriptor, const char *name, ct_set **set, ct_error *error) {
    const size_t name_size = strlen(name) + 1;
    *set = calloc(1, sizeof **set + name_size);
    if (!*set) {
        close(descriptor);
        return CT_OUT_OF_MEMORY(error);
    }
    (*set)->descriptor = descriptor;
    memcpy((*set)->name, name, name_size);
    return keep_if_sound(read_header(*set, error), set);
}

static ct_status map_file(ct_set *set, ct_error *error) {
    const size_t size = (size_t)set->header.info.bytes;
    if (size != set->header.info.bytes)
        return CT_FAIL(error, CT_FAILED, "%s is too large for this machine to map", set->name);
    void *map = mmap(NULL, size, PROT_READ, MAP_SHARED, set->descriptor, 0);
    if (map == MAP_FAILED)
        return ct_fail_errno(error, "map", set->name);
    madvise(map, size, MADV_RANDOM);
    set->map = map;
    set->verified = calloc((size_t)set->header.blocks / 8 + 1, sizeof *set->verified);
    return set->verified ? CT_OK : CT_OUT_OF_MEMORY(error);
}

ct_status ct_set_open(const char *path, ct_set **set, ct_error *error) {
    *set = NULL;
    /* O_NONBLOCK, so that a named pipe is refused and not waited for. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return ct_fail_errno(error, "read", path);
    CT_TRY(ct_set_adopt(descriptor, path, set, error));
    return keep_if_sound(map_file(*set, error), set);
}

void ct_set_close(ct_set *set) {
    if (!set)
        return;
    if (set->map)
        munmap((void *)set->map, (size_t)set->header.info.bytes);
    close(set->descriptor);
    free(set->verified);
    free(set);
}

ct_set_info ct_set_describe(const ct_set *set) {
    return set->header.info;
}

ct_status ct_set_damaged(const ct_set *set, unsigned shard, const char *fault, ct_error *error) {
    return CT_FAIL(error, CT_BAD_INPUT, "%s: the set is damaged in shard %u: %s", set->name, shard,
                   fault);
}

ct_status ct_set_expect(const ct_set *set, uint64_t offset, const uint8_t *expected, uint64_t size,
                        ct_error *error) {
    static const uint8_t zeros[CT_SET_PAGE];
    uint8_t held[8 * CT_SET_PAGE];
    const size_t most = expected ? sizeof held : sizeof zeros;
    for (uint64_t done = 0; done < size; done += most) {
        const size_t part = (size_t)MIN(size - done, most);
        CT_TRY(ct_set_read(set, offset + done, held, part, error));
        if (memcmp(held, expected ? expected + done : zeros, part) != 0)
            return CT_FAIL(error, CT_BAD_INPUT,
                           "%s: the set is damaged: its bytes do not follow from its positions",
                           set->name);
    }
    return CT_OK;
}
