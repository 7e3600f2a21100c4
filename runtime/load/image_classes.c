// Which image a class is in, and which classes an image has.
#include "base/report.h"
#include "base/vector.h"
#include "fast/lookup.h"
#include "load/images.h"
#include "model/class.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

// dladdr names the executable by argv[0], which need not be a path to it.
static bool is_name_of(struct image image, const char *name) {
  const char *path = path_of_image_holding((const void *)image.start);
  struct stat own, named;
  return strcmp(name, path) == 0 || (!*image.path && strcmp(name, program_invocation_name) == 0) ||
         (stat(path, &own) == 0 && stat(name, &named) == 0 && own.st_dev == named.st_dev &&
          own.st_ino == named.st_ino);
}

const char **objc_copyClassNamesForImage(const char *image, unsigned int *outCount) {
  struct vector names = {0};
  struct image last = {0};
  bool last_matches = false;
  Class *classes = image ? objc_copyClassList(NULL) : NULL;
  for (Class *cls = classes; cls && *cls; cls++) {
    if (!image_holds(last, (*cls)->name)) {
      last = image_holding((*cls)->name);
      last_matches = last.path && is_name_of(last, image);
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
  if (dlinfo((void *)handle, RTLD_DI_LINKMAP, (void *)&link) == 0)
    return image_holding(link->l_ld);
  report("objc_enumerateClasses: %p is neither a handle from dlopen nor an ELF header", handle);
  return (struct image){0};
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
        (!subclassing || class_descends_from(superclass_of(*cls), subclassing)))
      classes[matches++] = *cls;
  BOOL stop = NO;
  for (size_t i = 0; i < matches && !stop; i++)
    block(classes[i], &stop);
}
