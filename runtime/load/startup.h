// Setting the runtime up, layer by layer.
#pragma once

/// It does its work once, on whichever comes first: the library's constructor or the first image.
void runtime_start(void);
