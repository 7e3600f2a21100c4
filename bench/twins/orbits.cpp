// Integrates five bodies with vector values.
#include "harness.h"

#include <memory>

using std::make_shared, std::shared_ptr;

struct Vector {
  double x, y, z;
  Vector operator+(const Vector &v) const { return {x + v.x, y + v.y, z + v.z}; }
  Vector operator*(double k) const { return {x * k, y * k, z * k}; }
  double dot(const Vector &v) const { return x * v.x + y * v.y + z * v.z; }
};

struct Body {
  Vector position, velocity;
  double mass;
  void fallTowards(const shared_ptr<Body> &other, double dt) {
    Vector gap = other->position + position * -1;
    double squared = gap.dot(gap) + 1;
    velocity = velocity + gap * (dt * other->mass / (squared * squared));
  }
};

static long run(long steps) {
  constexpr int BODIES = 5;
  shared_ptr<Body> bodies[BODIES];
  for (int i = 0; i < BODIES; i++)
    bodies[i] = make_shared<Body>(
        Body{{double(i), double(i * i % 3), double(-i)}, {0.1 * i, 0.2, 0}, 1.0 + i});
  while (steps--) {
    for (int i = 0; i < BODIES; i++)
      for (int j = 0; j < BODIES; j++)
        if (i != j)
          bodies[i]->fallTowards(bodies[j], 1e-4);
    for (auto &body : bodies)
      body->position = body->position + body->velocity * 1e-4;
  }
  return long(1e6 * bodies[0]->position.dot(bodies[1]->position));
}

int main() { return measure(run, 30000); }
