// A loop makes one lazy job per tile by calling a capturing lambda on the spot.
// Each closure is a temporary and has ended before the jobs are run together.
#include "mini_coro.h"
#include <numeric>

struct Tile {
  int x, y;
};

class Renderer {
public:
  Renderer(int columns, int rows) : columns_(columns), shades_(columns * rows) {}

  Task<> render() {
    std::vector<Task<>> jobs;
    for (size_t i = 0; i < shades_.size(); ++i) {
      Tile tile{int(i) % columns_, int(i) / columns_};
#if BUG
      jobs.push_back([this, tile, i]() -> Task<> {
        shades_[i] = co_await shade(tile);
      }());
#else
      jobs.push_back([](Renderer *self, Tile tile, size_t i) -> Task<> {
        self->shades_[i] = co_await self->shade(tile);
      }(this, tile, i));
#endif
    }
    co_await when_all(std::move(jobs));
  }

  int brightness() const { return std::accumulate(shades_.begin(), shades_.end(), 0); }

private:
  Task<int> shade(Tile tile) {
    co_await yield();
    co_return tile.x + tile.y;
  }

  int columns_;
  std::vector<int> shades_;
};

int main() {
  Renderer renderer(2, 2);
  sync_wait(renderer.render());
  check(renderer.brightness() == 4);
}
