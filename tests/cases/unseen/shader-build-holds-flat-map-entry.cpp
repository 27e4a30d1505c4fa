// A build step looks up a shader in a flat table and then waits for the compiler.
// A save adds an entry meanwhile, so the table grows and the found entry moves.
#include "loom.h"
#include <algorithm>
#include <string>
#include <vector>

template <typename K, typename V> class FlatMap {
public:
  auto find(const K &key) {
    return std::find_if(slots_.begin(), slots_.end(), [&](auto &s) { return s.first == key; });
  }
  auto end() { return slots_.end(); }
  void insert(K key, V value) { slots_.emplace_back(std::move(key), std::move(value)); }

private:
  std::vector<std::pair<K, V>> slots_;
};

class Project {
public:
  explicit Project(loom::executor &pool) : pool_(pool) {
    build_step = [this](int file) -> loom::lazy<> {
      auto entry = shaders_.find(file);
      if (entry == shaders_.end())
        co_return;
#if BUG
      if (co_await compile(file))
        built.push_back(entry->second);
#else
      std::string name = entry->second;
      if (co_await compile(file))
        built.push_back(name);
#endif
    };
  }
  void on_save(int file, std::string name) { shaders_.insert(file, std::move(name)); }

  std::function<loom::lazy<>(int)> build_step;
  std::vector<std::string> built;

private:
  loom::lazy<bool> compile(int file) {
    co_await loom::move_to{pool_};
    co_return file > 0;
  }

  loom::executor &pool_;
  FlatMap<int, std::string> shaders_;
};

int main() {
  loom::event_queue loop;
  Project project(loop);
  project.on_save(1, "water");
  loom::launch(loop, project.build_step(1));
  loop.submit([&] { project.on_save(2, "sky"); });
  loop.pump();
  insist(project.built == std::vector<std::string>{"water"});
}
