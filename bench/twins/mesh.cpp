// Fits Delaunay meshes to surveyed terrain, with vertices and edges as values.
#include "harness.h"

#include <cstdlib>
#include <memory>
#include <utility>

using std::make_shared, std::make_unique, std::shared_ptr, std::unique_ptr;

// Whole coordinates keep the geometric tests exact.
struct Point {
  long x, y;
};

// Twice the area of the triangle, positive if its corners run anticlockwise.
static long signedArea(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static long squaredDistance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

struct Vertex {
  Point position;
  long height;
  size_t hash() const { return position.x * 4099 + position.y; }
  bool operator==(const Vertex &other) const {
    return position.x == other.position.x && position.y == other.position.y;
  }
};

struct Edge {
  Vertex from, to;
  Edge reversed() const { return {to, from}; }
  bool endsAt(const Vertex &vertex) const { return from == vertex || to == vertex; }
  bool hasOnRight(Point point) const { return signedArea(from.position, to.position, point) < 0; }
  size_t hash() const { return from.hash() * 31 + to.hash(); }
  bool operator==(const Edge &other) const { return from == other.from && to == other.to; }
};

// Its corners run anticlockwise.
struct Triangle {
  Vertex a, b, c;
  Triangle(const Edge &edge, const Vertex &apex) : a(edge.from), b(edge.to), c(apex) {}
  Edge edge(size_t index) const {
    switch (index) {
    case 0:
      return {a, b};
    case 1:
      return {b, c};
    default:
      return {c, a};
    }
  }
  const Vertex &opposite(const Edge &edge) const {
    if (!edge.endsAt(a))
      return a;
    return edge.endsAt(b) ? c : b;
  }
  bool circumcircleContains(Point point) const {
    long determinant =
        squaredDistance(a.position, point) * signedArea(point, b.position, c.position) +
        squaredDistance(b.position, point) * signedArea(point, c.position, a.position) +
        squaredDistance(c.position, point) * signedArea(point, a.position, b.position);
    return determinant > 0;
  }
  long heightAt(Point point) const {
    long weighted = a.height * signedArea(point, b.position, c.position) +
                    b.height * signedArea(point, c.position, a.position) +
                    c.height * signedArea(point, a.position, b.position);
    return weighted / signedArea(a.position, b.position, c.position);
  }
};

template <class Key, class Value> class Dictionary {
public:
  size_t count() const { return count_; }
  const Value *find(const Key &key) const {
    const Entry *entry = buckets_[key.hash() % BUCKETS].get();
    while (entry && !(entry->key == key))
      entry = entry->next.get();
    return entry ? &entry->value : nullptr;
  }
  void set(const Key &key, const Value &value) {
    unique_ptr<Entry> &bucket = buckets_[key.hash() % BUCKETS];
    if (auto &entry = placeOf(key, bucket)) {
      entry->value = value;
      return;
    }
    bucket = make_unique<Entry>(Entry{key, value, std::move(bucket)});
    count_++;
  }
  void remove(const Key &key) {
    if (auto &entry = placeOf(key, buckets_[key.hash() % BUCKETS])) {
      entry = std::move(entry->next);
      count_--;
    }
  }

private:
  static constexpr size_t BUCKETS = 4093;
  struct Entry {
    Key key;
    Value value;
    unique_ptr<Entry> next;
  };
  static unique_ptr<Entry> &placeOf(const Key &key, unique_ptr<Entry> &bucket) {
    unique_ptr<Entry> *place = &bucket;
    while (*place && !((*place)->key == key))
      place = &(*place)->next;
    return *place;
  }
  unique_ptr<Entry> buckets_[BUCKETS];
  size_t count_ = 0;
};

struct HeightField {
  virtual ~HeightField() = default;
  virtual long heightAt(Point point) const = 0;
};

struct Plain : HeightField {
  long heightAt(Point point) const override { return (point.x + 2 * point.y) / 50; }
};

// Stands on other ground.
struct Hill : HeightField {
  unique_ptr<HeightField> ground;
  Point centre{};
  long radius = 0;
  virtual long riseAt(Point point) const {
    long inside = radius * radius - squaredDistance(point, centre);
    return inside > 0 ? inside / radius : 0;
  }
  long heightAt(Point point) const override { return ground->heightAt(point) + riseAt(point); }
};

// A hill whose top has fallen in.
struct Crater : Hill {
  long riseAt(Point point) const override {
    long rise = Hill::riseAt(point), rim = radius * 2 / 3;
    return rise > rim ? 2 * rim - rise : rise;
  }
};

// A Delaunay triangulation of a square, which gains a vertex wherever it strays from the terrain.
class Mesh {
public:
  long tolerance = 0;
  Mesh(unique_ptr<HeightField> terrain, long side) : terrain_(std::move(terrain)) {
    Edge diagonal{sampleAt({0, 0}), sampleAt({side, side})};
    addTriangle(diagonal, sampleAt({0, side}));
    addTriangle(diagonal.reversed(), sampleAt({side, 0}));
  }
  size_t triangleCount() const { return triangleOnLeft_.count() / 3; }
  // Answers the error that the mesh had at the point, which must be strictly inside the square.
  long refineAt(Point point) {
    const TrianglePtr *reached = &recent_;
    while (const TrianglePtr *nearer = neighbourToward(**reached, point))
      reached = nearer;
    recent_ = *reached;
    Triangle home = *recent_;
    Vertex sample = sampleAt(point);
    long error = std::labs(sample.height - home.heightAt(point));
    if (error > tolerance) {
      removeTriangle(home);
      for (size_t i = 0; i < 3; i++)
        connect(sample, home.edge(i));
    }
    return error;
  }

private:
  using TrianglePtr = shared_ptr<const Triangle>;
  Vertex sampleAt(Point point) const { return {point, terrain_->heightAt(point)}; }
  void addTriangle(const Edge &edge, const Vertex &apex) {
    recent_ = make_shared<Triangle>(edge, apex);
    for (size_t i = 0; i < 3; i++)
      triangleOnLeft_.set(recent_->edge(i), recent_);
  }
  void removeTriangle(const Triangle &triangle) {
    for (size_t i = 0; i < 3; i++)
      triangleOnLeft_.remove(triangle.edge(i));
  }
  const TrianglePtr *neighbourToward(const Triangle &triangle, Point point) const {
    for (size_t i = 0; i < 3; i++)
      if (Edge edge = triangle.edge(i); edge.hasOnRight(point))
        return triangleOnLeft_.find(edge.reversed());
    return nullptr;
  }
  // Bowyer and Watson's method: the hole widens past each triangle whose circle holds the vertex.
  void connect(const Vertex &vertex, const Edge &edge) {
    const TrianglePtr *found = triangleOnLeft_.find(edge.reversed());
    if (!found || !(*found)->circumcircleContains(vertex.position)) {
      addTriangle(edge, vertex);
      return;
    }
    Triangle beyond = **found;
    const Vertex &far = beyond.opposite(edge);
    removeTriangle(beyond);
    connect(vertex, {edge.from, far});
    connect(vertex, {far, edge.to});
  }
  unique_ptr<HeightField> terrain_;
  Dictionary<Edge, TrianglePtr> triangleOnLeft_;
  TrianglePtr recent_;
};

enum { SIDE = 4096, HILLS = 8, STATIONS = 150, READINGS = 20, REACH = 200 };

static Point randomPoint(Point corner, long side) {
  long x = corner.x + random_below(side), y = corner.y + random_below(side);
  return {x, y};
}

static unique_ptr<HeightField> randomTerrain() {
  unique_ptr<HeightField> terrain = make_unique<Plain>();
  for (int i = 0; i < HILLS; i++) {
    unique_ptr<Hill> hill = i % 3 ? make_unique<Hill>() : make_unique<Crater>();
    hill->ground = std::move(terrain);
    hill->centre = randomPoint({0, 0}, SIDE);
    hill->radius = 400 + random_below(900);
    terrain = std::move(hill);
  }
  return terrain;
}

static long run(long surveys) {
  long checksum = 0;
  for (long survey = 0; survey < surveys; survey++) {
    Mesh mesh(randomTerrain(), SIDE);
    mesh.tolerance = 2 + survey % 4;
    for (int i = 0; i < STATIONS; i++) {
      Point station = randomPoint({1, 1}, SIDE - REACH);
      for (int reading = 0; reading < READINGS; reading++)
        checksum = (checksum * 31 + mesh.refineAt(randomPoint(station, REACH))) % 1000000007;
    }
    checksum += long(mesh.triangleCount());
  }
  return checksum;
}

int main() { return measure(run, 6); }
