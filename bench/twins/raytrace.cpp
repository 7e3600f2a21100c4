// Renders spheres and discs over a floor.
#include "harness.h"
#include "list.h"

#include <cmath>
#include <memory>
#include <optional>

using std::make_shared, std::shared_ptr;

struct Vector {
  double x, y, z;
  Vector operator+(const Vector &o) const { return {x + o.x, y + o.y, z + o.z}; }
  Vector operator-(const Vector &o) const { return {x - o.x, y - o.y, z - o.z}; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Vector cross(const Vector &o) const {
    return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x};
  }
  Vector reflectedAbout(const Vector &normal) const { return *this - normal * (2 * dot(normal)); }
  Vector normalized() const { return *this * (1 / length()); }
  double dot(const Vector &o) const { return x * o.x + y * o.y + z * o.z; }
  double length() const { return std::sqrt(dot(*this)); }
};

struct Ray {
  Vector origin, direction;
  Vector pointAt(double distance) const { return origin + direction * distance; }
};

struct Colour {
  double red, green, blue;
  static Colour white(double level) { return {level, level, level}; }
  static unsigned channel(double value) {
    return value >= 1 ? 255 : value <= 0 ? 0 : unsigned(value * 255);
  }
  Colour operator+(const Colour &o) const { return {red + o.red, green + o.green, blue + o.blue}; }
  Colour operator*(const Colour &o) const { return {red * o.red, green * o.green, blue * o.blue}; }
  Colour operator*(double factor) const { return *this * white(factor); }
  Colour blendedWith(const Colour &other, double fraction) const {
    return *this * (1 - fraction) + other * fraction;
  }
  unsigned pixel() const { return channel(red) << 16 | channel(green) << 8 | channel(blue); }
};

class Scene;
struct Shape;

struct Material {
  virtual ~Material() = default;
  virtual Colour shade(const Ray &ray, const Vector &point, const Vector &normal,
                       const Scene &scene, int depth) const = 0;
};

struct Hit {
  const Shape *shape;
  double distance;
  static std::optional<Hit> on(const Shape *shape, double distance) {
    if (distance < 1e-6)
      return {};
    return Hit{shape, distance};
  }
};

struct Shape {
  shared_ptr<Material> material;
  virtual ~Shape() = default;
  virtual std::optional<Hit> intersect(const Ray &ray) const = 0;
  virtual Vector normalAt(const Vector &point) const = 0;
};

struct Sphere : Shape {
  Vector centre;
  double radius;
  Sphere(const Vector &centre, double radius) : centre(centre), radius(radius) {}
  std::optional<Hit> intersect(const Ray &ray) const override {
    Vector offset = centre - ray.origin;
    double along = offset.dot(ray.direction);
    double inside = radius * radius - offset.dot(offset) + along * along;
    return inside < 0 ? std::nullopt : Hit::on(this, along - std::sqrt(inside));
  }
  Vector normalAt(const Vector &point) const override { return (point - centre).normalized(); }
};

struct Plane : Shape {
  Vector point, normal;
  Plane(const Vector &point, const Vector &normal) : point(point), normal(normal.normalized()) {}
  std::optional<Hit> intersect(const Ray &ray) const override {
    double slope = normal.dot(ray.direction);
    if (slope > -1e-4)
      return {};
    return Hit::on(this, (point - ray.origin).dot(normal) / slope);
  }
  Vector normalAt(const Vector &) const override { return normal; }
};

struct Disc : Plane {
  double radius;
  Disc(const Vector &point, const Vector &normal, double radius)
      : Plane(point, normal), radius(radius) {}
  std::optional<Hit> intersect(const Ray &ray) const override {
    auto hit = Plane::intersect(ray);
    return hit && (ray.pointAt(hit->distance) - point).length() <= radius ? hit : std::nullopt;
  }
};

class Scene {
public:
  void addShape(const shared_ptr<Shape> &shape, const shared_ptr<Material> &material) {
    shape->material = material;
    shapes_.add(shape);
  }
  void addLight(const Vector &position, const Colour &colour) { lights_.add({position, colour}); }
  Colour lightAt(const Vector &point, const Vector &normal) const {
    Colour total = Colour::white(0.1);
    for (const Light &light : lights_) {
      Vector path = light.position - point, direction = path.normalized();
      double facing = normal.dot(direction);
      if (facing <= 0)
        continue;
      auto obstacle = nearestHit({point, direction});
      if (!obstacle || obstacle->distance > path.length())
        total = total + light.colour * facing;
    }
    return total;
  }
  Colour trace(const Ray &ray, int depth) const {
    auto hit = nearestHit(ray);
    if (!hit)
      return Colour{0.4, 0.6, 0.9} * (1 - ray.direction.y);
    Vector point = ray.pointAt(hit->distance);
    return hit->shape->material->shade(ray, point, hit->shape->normalAt(point), *this, depth);
  }

private:
  struct Light {
    Vector position;
    Colour colour;
  };
  std::optional<Hit> nearestHit(const Ray &ray) const {
    std::optional<Hit> nearest;
    for (const auto &shape : shapes_)
      if (auto hit = shape->intersect(ray); hit && (!nearest || hit->distance < nearest->distance))
        nearest = hit;
    return nearest;
  }
  List<shared_ptr<Shape>> shapes_;
  List<Light> lights_;
};

struct Matte : Material {
  Colour colour;
  explicit Matte(const Colour &colour) : colour(colour) {}
  virtual Colour colourAt(const Vector &) const { return colour; }
  Colour shade(const Ray &, const Vector &point, const Vector &normal, const Scene &scene,
               int) const override {
    return colourAt(point) * scene.lightAt(point, normal);
  }
};

struct Chequered : Matte {
  using Matte::Matte;
  Colour colourAt(const Vector &point) const override {
    return (long(point.x + 1e6) + long(point.z + 1e6)) % 2 ? colour : colour * 0.25;
  }
};

struct Polished : Matte {
  using Matte::Matte;
  Colour shade(const Ray &ray, const Vector &point, const Vector &normal, const Scene &scene,
               int depth) const override {
    Colour base = Matte::shade(ray, point, normal, scene, depth);
    if (depth == 0)
      return base;
    return base.blendedWith(scene.trace({point, ray.direction.reflectedAbout(normal)}, depth - 1),
                            0.6);
  }
};

static Scene makeScene() {
  Scene scene;
  scene.addShape(make_shared<Plane>(Vector{0, 0, 0}, Vector{0, 1, 0}),
                 make_shared<Chequered>(Colour::white(0.9)));
  for (int i = 0; i < 9; i++) {
    int row = i / 3;
    Vector centre{(i % 3 - 1) * 2.4, 0.9 + 0.1 * i, row * 2.4};
    Colour colour{0.1 * i, 0.9 - 0.1 * i, 0.3 * (i % 4)};
    shared_ptr<Matte> material =
        i % 3 == 1 ? make_shared<Matte>(colour) : make_shared<Polished>(colour);
    if (i % 4 == 3)
      scene.addShape(make_shared<Disc>(centre, Vector{0.3, 0.5, -1}, 1), material);
    else
      scene.addShape(make_shared<Sphere>(centre, 0.9), material);
  }
  scene.addLight({-6, 8, -5}, {0.7, 0.6, 0.5});
  scene.addLight({7, 6, -2}, {0.3, 0.3, 0.5});
  return scene;
}

static long run(long size) {
  Scene scene = makeScene();
  Vector eye{1, 3.5, -7}, forward = (Vector{0, 1, 2} - eye).normalized();
  Vector right = Vector{0, 1, 0}.cross(forward).normalized(), up = forward.cross(right);
  long checksum = 0;
  for (long row = 0; row < size; row++)
    for (long column = 0; column < size; column++) {
      Vector offset = right * (double(column) / size - 0.5) + up * (0.5 - double(row) / size);
      checksum = (checksum * 31 + scene.trace({eye, (forward + offset).normalized()}, 4).pixel()) %
                 1000000007;
    }
  return checksum;
}

int main() { return measure(run, 200); }
