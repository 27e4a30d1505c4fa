// A logger's shutdown was changed to flush its sinks side by side. It collects
// the tasks in a vector, but the line that awaits them was lost, so buffered
// records never reach the disk.
#include "mini_coro.h"
#include <memory>

struct Sink {
  virtual ~Sink() = default;
  virtual void write(std::string record) = 0;
  virtual Task<> flush() = 0;
};

class FileSink final : public Sink {
  std::vector<std::string> buffered;
  int &stored;

public:
  explicit FileSink(int &counter) : stored(counter) {}
  void write(std::string record) override { buffered.push_back(std::move(record)); }
  Task<> flush() override {
    auto batch = std::exchange(buffered, {});
    co_await yield();
    stored += int(batch.size());
  }
};

class Logger {
  std::vector<std::unique_ptr<Sink>> sinks;
  bool accepting = true;

public:
  void attach(std::unique_ptr<Sink> sink) { sinks.push_back(std::move(sink)); }
  void log(const std::string &record) {
    if (accepting)
      for (auto &sink : sinks)
        sink->write(record);
  }
  Task<> shutdown() {
    accepting = false;
    std::vector<Task<>> flushes; // expect: unawaited-task
    for (auto &sink : sinks)
      flushes.push_back(sink->flush()); // expect: unawaited-task
#if !BUG
    co_await when_all(std::move(flushes));
#endif
    co_return;
  }
};

int main() {
  int stored = 0;
  Logger logger;
  logger.attach(std::make_unique<FileSink>(stored));
  logger.attach(std::make_unique<FileSink>(stored));
  logger.log(make_text());
  sync_wait(logger.shutdown());
  check(stored == 2);
}
