// Pans over a map whose tiles are in a least-recently-used cache, with keys as values.
#include "harness.h"

#include <memory>

enum { ZOOM = 8, VIEW = 6, SIDE = (1 << ZOOM) - VIEW, CHAINS = 1024 };

struct Key {
  int zoom, x, y;
  size_t hash() const { return ((size_t)zoom * 131 + (size_t)x) * 131 + (size_t)y; }
  bool operator==(const Key &other) const {
    return zoom == other.zoom && x == other.x && y == other.y;
  }
};

struct Tile {
  long shade = 0;
};

class Cache {
public:
  explicit Cache(size_t capacity) : room_(capacity) { ends_.newer = ends_.older = &ends_; }

  Tile *find(const Key &key) {
    for (Entry *entry = chains_[key.hash() % CHAINS].get(); entry; entry = entry->chained.get()) {
      if (entry->key == key) {
        unlink(*entry);
        make_newest(*entry);
        return entry->tile.get();
      }
    }
    return nullptr;
  }

  Tile *add(const Key &key, std::unique_ptr<Tile> tile) {
    if (room_)
      room_--;
    else
      evict_oldest();
    std::unique_ptr<Entry> &chain = chains_[key.hash() % CHAINS];
    chain =
        std::make_unique<Entry>(Entry{key, std::move(tile), std::move(chain), nullptr, nullptr});
    make_newest(*chain);
    return chain->tile.get();
  }

private:
  struct Entry {
    Key key;
    std::unique_ptr<Tile> tile;
    std::unique_ptr<Entry> chained;
    Entry *newer, *older;
  };

  static void unlink(Entry &entry) {
    entry.newer->older = entry.older;
    entry.older->newer = entry.newer;
  }
  void make_newest(Entry &entry) {
    entry.newer = &ends_;
    entry.older = ends_.older;
    entry.older->newer = ends_.older = &entry;
  }
  void evict_oldest() {
    Entry *oldest = ends_.newer;
    unlink(*oldest);
    std::unique_ptr<Entry> *place = &chains_[oldest->key.hash() % CHAINS];
    while (place->get() != oldest)
      place = &(*place)->chained;
    *place = std::move(oldest->chained);
  }

  std::unique_ptr<Entry> chains_[CHAINS];
  Entry ends_{};
  size_t room_;
};

static Tile *tile_for(Cache &cache, const Key &key) {
  if (Tile *found = cache.find(key))
    return found;
  auto tile = std::make_unique<Tile>();
  tile->shade =
      key.zoom
          ? (tile_for(cache, {key.zoom - 1, key.x / 2, key.y / 2})->shade * 3 + key.x + key.y) % 255
          : 1;
  return cache.add(key, std::move(tile));
}

static long run(long frames) {
  auto cache = std::make_unique<Cache>(600);
  long checksum = 0, left = 0, top = 0;
  while (frames--) {
    left = (left + SIDE + random_below(5) - 2) % SIDE;
    top = (top + SIDE + random_below(5) - 2) % SIDE;
    for (long y = top; y < top + VIEW; y++)
      for (long x = left; x < left + VIEW; x++)
        checksum += tile_for(*cache, {ZOOM, (int)x, (int)y})->shade;
  }
  return checksum;
}

int main() { return measure(run, 50000); }
