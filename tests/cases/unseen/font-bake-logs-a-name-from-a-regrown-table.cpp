// A dispatch lambda looks a font up, bakes it, and names it in the failure log.
// A save adds a font meanwhile, and the flat table moves its entries.
#include "mini_coro.h"
#include <algorithm>
#include <functional>

struct FlatTable {
  std::vector<std::pair<int, std::string>> slots;

  auto find(int id) {
    return std::find_if(slots.begin(), slots.end(),
                        [id](auto &s) { return s.first == id; });
  }
  void insert(int id, std::string name) {
    slots.emplace_back(id, std::move(name));
  }
};

Task<bool> bake(int id) {
  co_await yield();
  co_return id > 1;
}

struct Studio {
  FlatTable fonts;
  std::function<Task<bool>(int)> dispatch;
  std::string log;

  void init() {
    dispatch = [this](int id) -> Task<bool> {
      auto entry = fonts.find(id);
#if BUG
      const std::string &name = entry->second;
#else
      const std::string name = entry->second;
#endif
      bool ok = co_await bake(id);
      if (!ok)
        log += name;
      co_return ok;
    };
  }
  void saved(int id) { fonts.insert(id, make_text()); }
};

int main() {
  Studio studio;
  studio.init();
  studio.saved(1);
  auto baking = start(studio.dispatch(1));
  studio.saved(2);
  check(!sync_wait(std::move(baking)));
}
