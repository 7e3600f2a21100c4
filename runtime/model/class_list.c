// Listing the registered classes, each after its superclass.
#include "base/vector.h"
#include "model/class.h"

static bool is_found_by_name_locked(Class cls) {
  return map_get(&classes_by_name, cls->name) == cls;
}

int objc_getClassList(Class *buffer, int capacity) {
  SCOPED_LOCK(&class_lock);
  int count = 0;
  FOR_EACH_CLASS_BELOW(cls, Nil) {
    if (!is_found_by_name_locked(cls))
      continue;
    if (buffer && count < capacity)
      buffer[count] = cls;
    count++;
  }
  return count;
}

Class *objc_copyClassList(unsigned int *outCount) {
  SCOPED_LOCK(&class_lock);
  struct vector classes = {0};
  FOR_EACH_CLASS_BELOW(cls, Nil) {
    if (is_found_by_name_locked(cls))
      vector_append(&classes, cls);
  }
  return vector_finish(&classes, outCount);
}
