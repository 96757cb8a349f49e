/* Zeroed memory on huge pages, where the system has them: the search reads its tables at random,
 * and small pages would cost it a page walk each time. */
#ifndef CT_ENGINE_PAGES_H
#define CT_ENGINE_PAGES_H

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define CT_HUGE_PAGE ((size_t)2 << 20)

static inline size_t ct_whole_pages(size_t size) {
    return (size + CT_HUGE_PAGE - 1) & ~(CT_HUGE_PAGE - 1);
}

/* NULL if the machine has not that much. */
static inline void *ct_map_pages(size_t size) {
    size = ct_whole_pages(size);
    if (size / (size_t)sysconf(_SC_PAGESIZE) >= (size_t)sysconf(_SC_PHYS_PAGES))
        return NULL;
    char *mapped =
        mmap(NULL, size + CT_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    const size_t lead = -(uintptr_t)mapped % CT_HUGE_PAGE;
    if (lead)
        munmap(mapped, lead);
    munmap(mapped + lead + size, CT_HUGE_PAGE - lead);
    madvise(mapped + lead, size, MADV_HUGEPAGE);
    return mapped + lead;
}

static inline void ct_unmap_pages(void *memory, size_t size) {
    munmap(memory, ct_whole_pages(size));
}

#endif
