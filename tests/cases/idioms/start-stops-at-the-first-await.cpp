// A task that is started under an iterator makes only the changes before its first await.
#include "loom.h"
#include <vector>
loom::event_queue io;
std::function<void()> onStart;
void spawn(loom::lazy<> &task) {
  onStart();
  task.kick();
}
struct Crawler {
  std::vector<int> nodes;
  std::deque<loom::lazy<>> visits;
  loom::lazy<> addsLater() {
    co_await loom::move_to{io};
    nodes.push_back(1);
  }
  loom::lazy<> addsAtOnce() {
    nodes.push_back(1);
    co_await loom::move_to{io};
  }
  loom::lazy<> crawl() {
    for (int node : nodes)
      spawn(visits.emplace_back(addsLater()));
    co_return;
  }
  loom::lazy<> crawlEagerly() {
    for (int node : nodes) // expect: unstable-borrow
      visits.emplace_back(addsAtOnce()).kick();
    co_return;
  }
};
