#include "object/census.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/report.h"
#include "model/class.h"

#include <stdlib.h>
#include <string.h>

struct census_entry {
  const char *class_name;
  size_t allocated, live;
};

static struct map entries_by_name = TEXT_MAP; ///< Under class_lock.

struct census_entry *census_note_birth(Class cls) {
  if (!OPTION_COVERS(print_live_objects, cls->name))
    return NULL;
  SCOPED_LOCK(&class_lock);
  struct census_entry *entry = map_get(&entries_by_name, cls->name);
  if (!entry) {
    entry = allocate_zeroed(1, sizeof *entry);
    entry->class_name = copy_string(cls->name);
    map_put(&entries_by_name, entry->class_name, entry);
  }
  entry->allocated++;
  __atomic_fetch_add(&entry->live, 1, __ATOMIC_RELAXED);
  return entry;
}

void census_note_death(struct census_entry *entry) {
  __atomic_fetch_sub(&entry->live, 1, __ATOMIC_RELAXED);
}

static int most_live_first(const void *one, const void *other) {
  const struct census_entry *a = one, *b = other;
  if (a->live != b->live)
    return a->live > b->live ? -1 : 1;
  return strcmp(a->class_name, b->class_name);
}

// The lowest priority, so that the program's own destructors have run.
__attribute__((destructor(101))) static void print_census(void) {
  if (!options.print_live_objects)
    return;
  SCOPED_LOCK(&class_lock);
  struct census_entry *rows = allocate_zeroed(entries_by_name.count + 1, sizeof *rows);
  size_t count = 0;
  MAP_FOR_EACH(each, &entries_by_name) {
    const struct census_entry *entry = each->value;
    rows[count++] =
        (struct census_entry){entry->class_name, entry->allocated, load_relaxed(&entry->live)};
  }
  qsort(rows, count, sizeof *rows, most_live_first);
  report("%12s %12s  %s", "allocated", "live", "class");
  for (size_t i = 0; i < count; i++)
    report("%12zu %12zu  %s", rows[i].allocated, rows[i].live, rows[i].class_name);
  free(rows);
}
