// A restore takes a reference through a temporary shared pointer to the topology, and awaits in
// a loop over its racks. A node joins, the topology is replaced, and the old one is freed.
#include "tide.h"
#include <map>

class Topology {
  std::map<std::string, int> nodes_by_rack;

public:
  void add(const std::string &rack) { ++nodes_by_rack[rack]; }
  const std::map<std::string, int> &racks() const { return nodes_by_rack; }
};

class Cluster {
  std::shared_ptr<const Topology> published = std::make_shared<Topology>();

public:
  std::shared_ptr<const Topology> topology() const { return published; }
  void join(const std::string &rack) {
    auto next = std::make_shared<Topology>(*published);
    next->add(rack);
    published = std::move(next); // expect: unstable-borrow
  }
};

tide::eventual<int> list_snapshots(std::string rack) {
  co_await tide::pause(2);
  co_return static_cast<int>(rack.size());
}

tide::eventual<int> restore(Cluster &cluster) {
#if BUG
  const Topology &topology = *cluster.topology(); // expect: unstable-borrow
#else
  auto pinned = cluster.topology();
  const Topology &topology = *pinned;
#endif
  int files = 0;
  for (const auto &[rack, nodes] : topology.racks()) { // expect: unstable-borrow
    int found = co_await list_snapshots(rack);
    files += found * nodes; // expect: unstable-borrow
  }
  co_return files;
}

int main() {
  Cluster cluster;
  cluster.join("east");
  cluster.join("west");
  auto restoring = restore(cluster);
  tide::soon([&cluster] { cluster.join("north"); });
  insist(tide::finish(std::move(restoring)) == 8);
}
