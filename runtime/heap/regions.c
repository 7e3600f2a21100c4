#include "heap/regions.h"

#include "base/keep_errno.h"

#include <sys/mman.h>
#include <unistd.h>

struct heap_range heap_range;

static char *lowest_record_page;
static bool has_met_other_mapping;

// Reserving the range would count against `ulimit -v`. Instead it starts half-way down from where
// the kernel is placing mappings, far from anything else, and keeps their randomness.
void regions_init(void) {
  page_size_log2 = __builtin_ctzl(sysconf(_SC_PAGESIZE));
  void *probe = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(probe, 1);
  heap_range.start = align_up((uintptr_t)probe / 2, REGION_SIZE);
  lowest_record_page = (char *)heap_range.start;
}

static bool map_at(char *start, size_t size) {
  if (has_met_other_mapping)
    return false;
  KEEP_ERRNO;
  char *mapped = mmap(start, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != start && mapped != MAP_FAILED) {
    munmap(mapped, size);
    has_met_other_mapping = true;
  }
  return mapped == start;
}

struct region *region_add(void) {
  size_t size = heap_range.granules * SLOT_GRANULE, page_size = (size_t)1 << page_size_log2;
  char *start = (char *)heap_range.start + size;
  struct region *region = region_of(start);
  for (; (char *)region < lowest_record_page; lowest_record_page -= page_size)
    if (!map_at(lowest_record_page - page_size, page_size))
      return NULL;
  if (!map_at(start, REGION_SIZE))
    return NULL;
  for (size_t i = 0; i < SLABS_PER_REGION; i++)
    region->slabs[i].start = start + i * SLAB_SIZE;
  store_release(&heap_range.granules, (size + REGION_SIZE) / SLOT_GRANULE);
  return region;
}

// It is only advice: a kernel may have no huge pages, and locked memory cannot be given back.
static void advise(char *start, char *end, int advice) {
  KEEP_ERRNO;
  if (start != end)
    madvise(start, end - start, advice);
}

void region_allow_huge_page(struct region *region, bool is_allowed) {
  if (region->pages == (is_allowed ? PAGES_HUGE : PAGES_SMALL))
    return;
  region->pages = is_allowed ? PAGES_HUGE : PAGES_SMALL;
  char *start = region->slabs[0].start;
  advise(start, start + REGION_SIZE, is_allowed ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

// One call covers all the idle pages between two that are in use.
void region_discard_idle_pages(struct region *region) {
  struct run pending = {0};
  for (struct slab *slab = region->slabs; slab < region->slabs + SLABS_PER_REGION; slab++) {
    if (slab->idle)
      region_allow_huge_page(region, false);
    for (uint64_t pages = slab->resident; pages; pages &= pages - 1) {
      char *page = slab->start + ((size_t)__builtin_ctzll(pages) << page_size_log2);
      if (slab->idle & pages & -pages) {
        pending = (struct run){pending.start ?: page, page + (1U << page_size_log2)};
      } else {
        advise(pending.start, pending.end, MADV_DONTNEED);
        pending = (struct run){0};
      }
    }
    slab->resident &= ~slab->idle;
    slab->idle = 0;
  }
  advise(pending.start, pending.end, MADV_DONTNEED);
}
