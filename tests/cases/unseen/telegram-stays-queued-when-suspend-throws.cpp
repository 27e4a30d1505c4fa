// An awaiter queues a callback with its handle and then kicks the writer, which
// throws. The coroutine ends on the exception, and closing the line resumes it.
#include "loom.h"
#include <stdexcept>
#include <vector>

struct Line {
  struct Pending {
    std::string text;
    std::function<void(bool)> done;
  };
  std::vector<Pending> outbox;
  bool broken = false;

  void kick() {
    if (broken)
      throw std::runtime_error("line down");
  }
  void send(std::string text, std::function<void(bool)> done) {
    outbox.push_back({std::move(text), std::move(done)});
#if BUG
    kick();
#else
    try {
      kick();
    } catch (...) {
      outbox.pop_back();
      throw;
    }
#endif
  }
  void close() {
    for (Pending &pending : std::exchange(outbox, {}))
      pending.done(false);
  }
};

struct Send {
  Line &line;
  std::string text;
  bool sent = false;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    line.send(std::move(text), [this, h](bool ok) {
      sent = ok;
      h.resume();
    });
  }
  bool await_resume() const { return sent; }
};

loom::stray wire(Line &line, int &failures) {
  try {
    if (!co_await Send{line, long_word()})
      ++failures;
  } catch (const std::runtime_error &) {
    ++failures;
  }
}

int main() {
  Line line;
  line.broken = true;
  int failures = 0;
  wire(line, failures);
  line.close();
  insist(failures == 1);
}
