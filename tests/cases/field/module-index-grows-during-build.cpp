// A language server finds a module in a sorted vector and awaits its build. A
// save notification adds another module meanwhile, and the build's result is
// written through the old pointer.
#include "loom.h"
#include <algorithm>
#include <vector>

loom::event_queue loop;

struct Module {
  std::string name;
  int artifact = 0;
};

class ModuleIndex {
  std::vector<Module> sorted;
  auto position(const std::string &name) {
    return std::ranges::lower_bound(sorted, name, {}, &Module::name);
  }

public:
  Module *find(const std::string &name) {
    auto at = position(name);
    return at != sorted.end() && at->name == name ? &*at : nullptr;
  }
  void add(const std::string &name) {
    if (!find(name))
      sorted.insert(position(name), Module{name});
  }
};

loom::lazy<int> compile(std::string name) {
  co_await loom::move_to{loop};
  co_return weigh(name);
}

struct Server {
  ModuleIndex modules;

  loom::lazy<> build(std::string name) {
    Module *unit = modules.find(name); // expect: unstable-borrow
    if (!unit || unit->artifact)
      co_return;
    int artifact = co_await compile(name); // expect: unstable-borrow
#if !BUG
    unit = modules.find(name);
#endif
    unit->artifact = artifact; // expect: unstable-borrow
  }
  void did_open(std::string name) { loom::launch(loop, build(std::move(name))); }
  void did_save(const std::string &name) { modules.add(name); }
};

int main() {
  Server server;
  server.did_save("geometry");
  server.did_open("geometry");
  loop.submit([&server] { server.did_save("algebra"); });
  loop.pump();
  insist(server.modules.find("geometry")->artifact != 0);
}
