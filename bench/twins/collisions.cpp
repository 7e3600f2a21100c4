// Moves sprites and finds their collisions through a grid, with offsets and boxes as values.
#include "harness.h"

#include <algorithm>
#include <memory>

enum { WORLD = 1024, CELL = 128, CELLS = WORLD / CELL, SPRITES = 500 };

struct Offset {
  long x, y;
  Offset operator+(Offset other) const { return {x + other.x, y + other.y}; }
  Offset operator*(long factor) const { return {x * factor, y * factor}; }
};

struct Box {
  Offset low, high;
  bool overlaps(const Box &other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
  long area_shared_with(const Box &other) const {
    return (std::min(high.x, other.high.x) - std::max(low.x, other.low.x)) *
           (std::min(high.y, other.high.y) - std::max(low.y, other.low.y));
  }
};

struct Sprite {
  Offset position{}, velocity{};
  long radius = 0, damage = 0;
  Sprite *next_in_cell = nullptr;

  virtual ~Sprite() = default;
  virtual void absorb(long impact) { damage += impact; }
  Box bounds() const {
    return {position + Offset{-radius, -radius}, position + Offset{radius, radius}};
  }
  void move() {
    Offset next = position + velocity;
    if (next.x < 0 || next.x >= WORLD || next.y < 0 || next.y >= WORLD)
      velocity = velocity * -1;
    else
      position = next;
  }
};

struct Armoured : Sprite {
  void absorb(long impact) override { Sprite::absorb(impact / 4); }
};

static long cell_at(Offset place) { return place.y / CELL * CELLS + place.x / CELL; }

static Offset random_offset(long limit, long shift) {
  long x = random_below(limit) + shift;
  return {x, random_below(limit) + shift};
}

static long run(long frames) {
  std::unique_ptr<Sprite> sprites[SPRITES];
  for (int i = 0; i < SPRITES; i++) {
    sprites[i] = i % 3 ? std::make_unique<Sprite>() : std::make_unique<Armoured>();
    sprites[i]->position = random_offset(WORLD, 0);
    sprites[i]->velocity = random_offset(9, -4);
    sprites[i]->radius = 4 + random_below(20);
  }
  while (frames--) {
    Sprite *cells[CELLS * CELLS] = {};
    for (auto &sprite : sprites) {
      sprite->move();
      Sprite *&first = cells[cell_at(sprite->position)];
      sprite->next_in_cell = first;
      first = sprite.get();
    }
    for (auto &sprite : sprites)
      for (Sprite *other = cells[cell_at(sprite->position)]; other; other = other->next_in_cell)
        if (other != sprite.get() && sprite->bounds().overlaps(other->bounds()))
          sprite->absorb(sprite->bounds().area_shared_with(other->bounds()));
  }
  long checksum = 0;
  for (int i = 0; i < SPRITES; i++)
    checksum += (i + 1) * sprites[i]->damage;
  return checksum;
}

int main() { return measure(run, 300); }
