#include "object/zombie.h"

#include "model/class.h"
#include "model/class_pair.h"

// By name, because a zombie may outlive its class.
static struct map zombie_classes = TEXT_MAP;

void object_become_zombie(id object) {
  SCOPED_LOCK(&class_lock);
  Class zombie = map_get(&zombie_classes, object->isa->name);
  if (!zombie) {
    zombie = class_pair_create_locked(Nil, object->isa->name, 0, CLASS_ZOMBIE | CLASS_BUILTIN);
    map_put(&zombie_classes, zombie->name, zombie);
  }
  store_relaxed(&object->isa, zombie);
}
