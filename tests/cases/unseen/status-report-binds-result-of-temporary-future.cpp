// A status report binds an awaited worker list to a const reference to save a copy.
// The list lives in the temporary future, which is gone by the next statement.
#include "mini_coro.h"
#include <map>
#include <memory>

struct Worker {
  std::string address;
  bool excluded;
};

struct ClusterInterface {
  virtual Future<std::vector<Worker>> workers() = 0;
  virtual ~ClusterInterface() = default;
};

struct LocalCluster final : ClusterInterface {
  Future<std::vector<Worker>> workers() override {
    co_await yield();
    co_return std::vector<Worker>{{make_text(), false}, {make_text(), true}};
  }
};

template <typename T> Future<T> traced(Future<T> inner, int *calls) {
  ++*calls;
  co_return co_await inner;
}

class StatusBuilder {
  std::shared_ptr<ClusterInterface> cluster;
  int calls = 0;

  static int summarize(const std::vector<Worker> &all) {
    int active = 0;
    for (const Worker &worker : all)
      if (!worker.excluded && consume(worker.address) > 0)
        ++active;
    return active;
  }

public:
  explicit StatusBuilder(std::shared_ptr<ClusterInterface> c) : cluster(std::move(c)) {}

  Future<std::map<std::string, int>> build() {
    std::map<std::string, int> report;
#if BUG
    auto const &all = co_await traced(cluster->workers(), &calls); // expect: escaping-borrow
#else
    auto const all = co_await traced(cluster->workers(), &calls);
#endif
    report["calls"] = calls;
    report["active"] = summarize(all); // expect: escaping-borrow
    co_return report;
  }
};

int main() {
  StatusBuilder builder(std::make_shared<LocalCluster>());
  check(sync_wait(builder.build())["active"] == 1);
}
