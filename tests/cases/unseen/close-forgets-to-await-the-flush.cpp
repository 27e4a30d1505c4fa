// Closing a log calls its lazy flush without awaiting it.
// The task is destroyed before it starts, so the last lines never reach the disk.
#define LOOM_MUST_USE
#include "loom.h"
#include <string>
#include <vector>

struct Disk {
  loom::executor &io;
  std::vector<std::string> lines;
  bool synced = false;
};

class BatchedLog {
public:
  explicit BatchedLog(Disk &disk) : disk_(disk) {}

  loom::lazy<> append(std::string line) {
    batch_.push_back(std::move(line));
    if (batch_.size() == 2)
      co_await flush();
  }

  loom::lazy<> close() {
    if (!batch_.empty()) {
#if BUG
      flush();
#else
      co_await flush();
#endif
    }
    co_await loom::move_to{disk_.io};
    disk_.synced = true;
  }

private:
  loom::lazy<> flush() {
    auto lines = std::exchange(batch_, {});
    co_await loom::move_to{disk_.io};
    disk_.lines.insert(disk_.lines.end(), lines.begin(), lines.end());
  }

  Disk &disk_;
  std::vector<std::string> batch_;
};

static loom::lazy<> record_session(Disk &disk) {
  BatchedLog log(disk);
  for (const char *line : {"start", "work", "stop"})
    co_await log.append(line);
  co_await log.close();
}

int main() {
  loom::event_queue io;
  Disk disk{io, {}};
  loom::launch(io, record_session(disk));
  io.pump();
  insist(disk.synced && disk.lines.size() == 3);
}
