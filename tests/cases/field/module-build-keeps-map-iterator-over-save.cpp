// A language server looks a module up in a flat map and then awaits its build.
// Saving a new file meanwhile grows the map, and the old iterator is used for the log line.
#include "loom.h"
#include <algorithm>
#include <vector>

template <typename K, typename V> class flat_map {
  std::vector<std::pair<K, V>> slots;

public:
  auto end() { return slots.end(); }
  auto find(const K &key) {
    return std::find_if(slots.begin(), slots.end(), [&](auto &s) { return s.first == key; });
  }
  V &operator[](const K &key) {
    auto it = find(key);
    return it != end() ? it->second : slots.emplace_back(key, V{}).second;
  }
};

struct workspace {
  flat_map<int, std::string> module_of_path;
  std::vector<std::string> log;
};

class language_server {
  loom::executor &loop;
  std::function<loom::lazy<bool>(int)> dispatch;

  loom::lazy<bool> ask_worker(std::string name) {
    co_await loom::move_to{loop};
    co_return !name.empty();
  }

public:
  workspace files;

  explicit language_server(loom::executor &e) : loop(e) {
    dispatch = [this](int path) -> loom::lazy<bool> {
      auto found = files.module_of_path.find(path); // expect: unstable-borrow
      if (found == files.module_of_path.end())
        co_return false;
#if BUG
      bool ok = co_await ask_worker(found->second);
      files.log.push_back((ok ? "built " : "failed ") + found->second); // expect: unstable-borrow
#else
      std::string name = found->second;
      bool ok = co_await ask_worker(name);
      files.log.push_back((ok ? "built " : "failed ") + name);
#endif
      co_return ok;
    };
  }
  loom::lazy<> warm_up(int path) { insist(co_await dispatch(path)); }
  void did_save(int path, std::string name) { files.module_of_path[path] = std::move(name); }
};

int main() {
  loom::event_queue loop;
  language_server server(loop);
  server.did_save(1, long_word('a'));
  loom::launch(loop, server.warm_up(1));
  loop.submit([&] { server.did_save(2, long_word('b')); });
  loop.pump();
  insist(server.files.log.size() == 1);
}
