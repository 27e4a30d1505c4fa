// Two tasks that change one container, of which a condition picks one.
#include "loom.h"
#include <vector>
struct Build {
  loom::executor &loop;
  std::vector<int> paths;
  loom::lazy<> run() {
    paths.clear();
    for (int &path : paths) {
      co_await loom::move_to{loop};
      ++path;
    }
  }
  loom::lazy<> load() { co_await run(); }
  loom::lazy<> work(bool loaded) { co_await (loaded ? run() : load()); }
};
