// One stale iterator is one finding, whichever turn of the loop made it.
#include "loom.h"
#include <map>
extern loom::event_queue jobs;
struct Cache {
  struct File { std::map<int, int> pages; };
  std::map<int, File> files;
  loom::lazy<> evict(int id, int page) {
    File &file = files.at(id);
    co_await loom::move_to{jobs};
    file.pages.erase(page);
  }
  loom::lazy<> resize(int id) {
    File &file = files.at(id);
    auto page = file.pages.begin(); // expect: unstable-borrow
    while (page != file.pages.end()) {
      if (page->second == 0) {
        page = file.pages.erase(page);
      } else {
        co_await evict(id, page->second);
        ++page;
      }
    }
  }
};
