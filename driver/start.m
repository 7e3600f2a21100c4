// Linked first into every image, and never with LTO.
//
// For an empty file Clang emits a null entry in each Objective-C section, so the section bounds
// exist whatever the optimiser or linker discards. It also emits the constructor that loads the
// image, and this copy, being first, runs before the image's other constructors.
