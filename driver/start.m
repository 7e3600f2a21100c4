// Linked first into every image, and never with LTO.
//
// For an empty file Clang emits a null entry in each Objective-C section, so the section bounds
// exist whatever the optimiser or linker discards. It also emits the constructor that loads the
// image. The linker keeps this copy, to which the build gives a priority ahead of any program's.
