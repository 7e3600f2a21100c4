// +initialize: once for each class, superclass first, while other threads that use the class wait.
//
// A superclass's method often uses a subclass, as +[Shape initialize] might make a Circle:
//
//     this thread                            another thread
//     +[Shape initialize] begins
//       +[Circle initialize] runs            sends to Circle, and waits
//       sends to Circle go through           still waits, as Circle may rely on Shape
//     +[Shape initialize] returns            goes on: both are initialised now
//
// Invariant: a class counts as initialised only after its superclass does. Until then nothing about
//   it is cached, so every send to it comes here.
// Locking: the states change under class_lock, which is dropped to run the method and to wait.
#pragma once

#include "model/class.h"

void initialization_init(void);

void class_initialize_slow(Class cls);

/// For a class that has been given another superclass, and may have been waiting for the old one.
void class_resume_initialization_locked(Class cls);

/// Takes a class or its metaclass. On the thread that is running +initialize it returns at once.
FAST_PATH void class_initialize_once(Class cls) {
  if (unlikely(!class_has(cls, CLASS_INITIALIZED)))
    class_initialize_slow(cls);
}
