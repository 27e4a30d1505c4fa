// A pool pings its idle connections in the background and trims them when
// memory is short. Trimming does not look at whether a ping is under way, and
// the ping records its result in a freed object.
#include "tide.h"
#include <list>

tide::eventual<int> round_trip() {
  co_await tide::pause(3);
  co_return 12;
}

class Connection {
  std::vector<int> latencies;
  bool probing = false;

public:
  bool busy() const { return probing; }
  tide::eventual<> ping() { // expect: dangling-argument
    probing = true;
    int elapsed = co_await round_trip();
    latencies.push_back(elapsed); // expect: dangling-argument
    probing = false;
  }
};

class Pool {
  std::list<std::unique_ptr<Connection>> idle;

public:
  void give_back(std::unique_ptr<Connection> connection) { idle.push_back(std::move(connection)); }
  size_t size() const { return idle.size(); }

  void check_health() {
    for (auto &connection : idle)
      if (!connection->busy())
        (void)connection->ping(); // expect: dangling-argument
  }
  void trim(size_t keep) {
    while (idle.size() > keep) {
#if !BUG
      if (idle.front()->busy())
        break;
#endif
      idle.pop_front(); // expect: dangling-argument
    }
  }
};

int main() {
  Pool pool;
  for (int i = 0; i < 3; ++i)
    pool.give_back(std::make_unique<Connection>());
  tide::soon([&pool] { pool.check_health(); });
  tide::soon([&pool] { pool.trim(1); });
  tide::core().spin();
  pool.trim(1);
  insist(pool.size() == 1);
}
