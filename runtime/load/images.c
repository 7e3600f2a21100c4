#include "load/images.h"

#include "base/memory.h"
#include "base/report.h"
#include "model/class.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

struct image {
  uintptr_t start, end; ///< The ELF header is at the start.
  const char *path;     ///< Empty for the executable; null if there is no such image.
};

/// An address in each image, and the objc_func_loadImage functions.
static struct vector loaded, listeners;

static bool image_holds(struct image image, const void *address) {
  return (uintptr_t)address >= image.start && (uintptr_t)address < image.end;
}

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

static struct image image_holding(const void *address) {
  struct image_query query = {.address = address};
  dl_iterate_phdr(match_image, &query);
  return query.found;
}

// A static program has nothing to pin, and would be warned about dlopen when it is linked.
#pragma weak dlopen

void image_pin(const void *address) {
  const char *path = image_holding(address).path;
  if (path && *path && dlopen)
    dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static const char *executable_path;

static void find_executable_path(void) {
  executable_path = realpath("/proc/self/exe", NULL);
  if (!executable_path)
    executable_path = (const char *)getauxval(AT_EXECFN);
}

static const char *path_of_image_holding(const void *address) {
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

// A class is traced by its name, which stays in its image even if the executable copies the class.

static BOOL get_image_name(Class cls, const char **outImageName) {
  *outImageName = class_has(cls, CLASS_DYNAMIC) ? NULL : path_of_image_holding(cls->name);
  return *outImageName != NULL;
}

static objc_hook_getImageName image_name_hook = get_image_name;

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *outPrevious) {
  SCOPED_LOCK(&class_lock);
  *outPrevious = image_name_hook;
  store_release(&image_name_hook, hook);
}

const char *class_getImageName(Class cls) {
  const char *path = NULL;
  return cls && load_acquire(&image_name_hook)(cls, &path) ? path : NULL;
}

const char **objc_copyClassNamesForImage(const char *image, unsigned int *outCount) {
  struct vector names = {0};
  struct image last = {0};
  bool last_matches = false;
  Class *classes = image ? objc_copyClassList(NULL) : NULL;
  for (Class *cls = classes; cls && *cls; cls++) {
    if (!image_holds(last, (*cls)->name)) {
      last = image_holding((*cls)->name);
      last_matches = last.path && strcmp(path_of_image_holding((*cls)->name), image) == 0;
    }
    if (last_matches)
      vector_append(&names, (void *)(*cls)->name);
  }
  free((void *)classes);
  return vector_finish(&names, outCount);
}

static struct image image_for_handle(const void *handle) {
  if (memcmp(handle, ELFMAG, SELFMAG) == 0)
    return image_holding(handle);
  struct link_map *link;
  if (dlinfo((void *)handle, RTLD_DI_LINKMAP, (void *)&link) != 0)
    fatal("objc_enumerateClasses: %p is neither a handle from dlopen nor an ELF header", handle);
  return image_holding(link->l_ld);
}

static bool is_strictly_below(Class cls, Class ancestor) {
  do
    cls = class_getSuperclass(cls);
  while (cls && cls != ancestor);
  return cls != Nil;
}

static void free_class_list(Class *const *classes) { free((void *)*classes); }

void objc_enumerateClasses(const void *image, const char *namePrefix, Protocol *conformingTo,
                           Class subclassing, void (^block)(Class cls, BOOL *stop)) {
  bool wants_dynamic = image == OBJC_DYNAMIC_CLASSES;
  struct image wanted = {0};
  if (!wants_dynamic)
    wanted = image ? image_for_handle(image) : image_holding(__builtin_return_address(0));

  // Matches are chosen first, so that the block may dispose of classes.
  ON_SCOPE_EXIT(free_class_list) Class *classes = objc_copyClassList(NULL);
  size_t matches = 0;
  for (Class *cls = classes; cls && *cls; cls++)
    if ((wants_dynamic ? class_has(*cls, CLASS_DYNAMIC) : image_holds(wanted, (*cls)->name)) &&
        (!namePrefix || strncmp((*cls)->name, namePrefix, strlen(namePrefix)) == 0) &&
        (!conformingTo || class_conformsToProtocol(*cls, conformingTo)) &&
        (!subclassing || is_strictly_below(*cls, subclassing)))
      classes[matches++] = *cls;
  BOOL stop = NO;
  for (size_t i = 0; i < matches && !stop; i++)
    block(classes[i], &stop);
}
