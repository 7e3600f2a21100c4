#pragma once

typedef struct {
  double x, y;
} Point;
typedef struct {
  double width, height;
} Size;
typedef struct {
  Point origin;
  Size size;
} Rect;
