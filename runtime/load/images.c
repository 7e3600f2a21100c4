#include "load/images.h"

#include "base/vector.h"
#include "model/class.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>

/// An address in each image, and the objc_func_loadImage functions.
static struct vector loaded, listeners;

struct image_query {
  const void *address;
  struct image found;
};

static int match_image(struct dl_phdr_info *info, size_t size, void *context) {
  (void)size;
  struct image image = {.start = UINTPTR_MAX, .path = info->dlpi_name};
  for (const Elf64_Phdr *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
       segment++) {
    // Loadable segments are in rising order.
    if (segment->p_type != PT_LOAD)
      continue;
    if (image.start == UINTPTR_MAX)
      image.start = info->dlpi_addr + segment->p_vaddr;
    image.end = info->dlpi_addr + segment->p_vaddr + segment->p_memsz;
  }
  struct image_query *query = context;
  if (!image_holds(image, query->address))
    return 0;
  query->found = image;
  return 1;
}

struct image image_holding(const void *address) {
  struct image_query query = {.address = address};
  dl_iterate_phdr(match_image, &query);
  return query.found;
}

// A static program has nothing to pin, and would be warned about dlopen when it is linked.
#pragma weak dlopen

void image_pin(struct image image) {
  if (image.path && *image.path && dlopen)
    dlopen(image.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static const char *executable_path;

static void find_executable_path(void) {
  executable_path = realpath("/proc/self/exe", NULL);
  if (!executable_path)
    executable_path = (const char *)getauxval(AT_EXECFN);
}

const char *path_of_image_holding(const void *address) {
  const char *path = image_holding(address).path;
  if (!path || *path)
    return path;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_executable_path);
  return executable_path;
}

/// Returns a null-terminated copy of `others`, or null. Adding and copying in one step brings each
/// image and each listener together exactly once.
static void **add_and_copy(struct vector *own, void *item, const struct vector *others) {
  SCOPED_LOCK(&class_lock);
  if (item)
    vector_append(own, item);
  struct vector copy = {0};
  for (size_t i = 0; i < others->count; i++)
    vector_append(&copy, others->items[i]);
  return vector_finish(&copy, NULL);
}

static void tell(void *listener, const void *address) {
  ((objc_func_loadImage)listener)((const void *)image_holding(address).start);
}

void image_announce(const void *address) {
  void **waiting = add_and_copy(&loaded, (void *)address, &listeners);
  for (void **listener = waiting; listener && *listener; listener++)
    tell(*listener, address);
  free((void *)waiting);
}

void objc_addLoadImageFunc(objc_func_loadImage function) {
  void **addresses = add_and_copy(&listeners, (void *)function, &loaded);
  for (void **address = addresses; function && address && *address; address++)
    tell((void *)function, *address);
  free((void *)addresses);
}

const char **objc_copyImageNames(unsigned int *outCount) {
  void **addresses = add_and_copy(NULL, NULL, &loaded);
  struct vector paths = {0};
  for (void **address = addresses; address && *address; address++)
    vector_append(&paths, (void *)path_of_image_holding(*address));
  free((void *)addresses);
  return vector_finish(&paths, outCount);
}
