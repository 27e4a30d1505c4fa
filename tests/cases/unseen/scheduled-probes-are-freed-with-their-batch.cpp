// A batch starts its probes and keeps them in a vector, but waits for only one
// round. The vector destroys frames whose handles are still in the queue.
#include "loom.h"
#include <vector>

class Scheduled {
  loom::lazy<> work;

public:
  explicit Scheduled(loom::lazy<> task) : work(std::move(task)) { work.kick(); }
  bool finished() const { return work.finished(); }
};

loom::lazy<> echo(loom::executor &net, int hops, int &replies) {
  for (int hop = 0; hop < hops; ++hop)
    co_await loom::move_to{net};
  ++replies;
}

loom::lazy<> survey(loom::executor &net, int hosts, int &replies) {
  std::vector<Scheduled> probes;
  for (int host = 1; host <= hosts; ++host)
    probes.emplace_back(echo(net, host, replies));
#if BUG
  co_await loom::move_to{net};
#else
  for (Scheduled &probe : probes)
    while (!probe.finished())
      co_await loom::move_to{net};
#endif
}

int main() {
  loom::event_queue net;
  int replies = 0;
  const int hosts = 4;
  loom::launch(net, survey(net, hosts, replies));
  net.pump();
  insist(replies == hosts);
}
