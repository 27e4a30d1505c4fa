// A coordinator starts a replica write, then validates the request while it is in flight.
// The rejection path returns without waiting, and the write reports into a dead frame.
#include "tide.h"
#include <string>

struct WriteTrace {
  int acks = 0;
  std::vector<std::string> events;
};

class Replica {
public:
  tide::eventual<> stage(std::string row, WriteTrace *trace) {
    co_await tide::pause(5);
    staged_.push_back(std::move(row));
    ++trace->acks;
    trace->events.push_back("staged");
  }

private:
  std::vector<std::string> staged_;
};

class Coordinator {
public:
  tide::eventual<bool> insert(std::string row) {
    WriteTrace trace;
    auto staging = replica_.stage(row, &trace); // expect: escaping-borrow
    bool allowed = co_await within_quota(row.size());
#if BUG
    if (!allowed)
      co_return false; // expect: escaping-borrow
    co_await std::move(staging);
#else
    co_await std::move(staging);
    if (!allowed)
      co_return false;
#endif
    co_return trace.acks == 1;
  }

private:
  tide::eventual<bool> within_quota(size_t bytes) {
    co_await tide::pause();
    co_return bytes <= 16;
  }

  Replica replica_;
};

int main() {
  Coordinator coordinator;
  insist(tide::finish(coordinator.insert("small")));
  insist(!tide::finish(coordinator.insert(std::string(100, 'r'))));
}
