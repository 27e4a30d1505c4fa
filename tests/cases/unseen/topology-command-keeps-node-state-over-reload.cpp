// A command handler takes a reference into the cluster state and uses it in a retried step.
// The state is reloaded from the log while the step waits, which frees the referenced entry.
#include "tide.h"
#include <functional>
#include <map>

struct node_state {
  std::string request_id;
};
struct topology {
  std::map<int, node_state> nodes;
  const std::pair<const int, node_state> *find(int id) const {
    auto it = nodes.find(id);
    return it == nodes.end() ? nullptr : &*it;
  }
};

class storage_node {
  topology state;
  int self_id = 1;

  tide::eventual<> retrying(std::function<tide::eventual<>()> step) {
    for (int attempt = 0; attempt < 2 && started == 0; ++attempt)
      co_await step();
  }
  tide::eventual<> wait_for_peers() { return tide::pause(3); }

public:
  int started = 0;

  tide::eventual<> reload() {
    co_await tide::pause();
    topology fresh;
    fresh.nodes[self_id] = {long_word()};
    state = std::move(fresh);
  }

  tide::eventual<> handle_stream_command() {
#if BUG
    const auto &mine = state.find(self_id)->second; // expect: unstable-borrow
#else
    const auto mine = state.find(self_id)->second;
#endif
    co_await retrying([&]() -> tide::eventual<> { // expect: unstable-borrow
      co_await wait_for_peers();
      started = weigh(mine.request_id); // expect: unstable-borrow
    });
  }
};

int main() {
  storage_node node;
  tide::finish(node.reload());
  auto command = node.handle_stream_command();
  auto reload = node.reload();
  tide::finish(std::move(command));
  insist(reload.settled() && node.started == weigh(long_word()));
}
