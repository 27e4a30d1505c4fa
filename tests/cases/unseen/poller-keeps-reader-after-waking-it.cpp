// A poller stores one reader for each descriptor and resumes it when the descriptor is readable.
// It leaves the handle in place, so more data resumes a reader that has already finished.
#include "loom.h"
#include <map>
#include <vector>

class Poller {
  struct Interest {
    std::coroutine_handle<> reader;
  };
  std::map<int, Interest> watched;

public:
  struct Readable {
    Poller &poller;
    int fd;
    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> h) {
      poller.watched[fd].reader = h; // expect: double-resume resume-after-destroy
    }
    void await_resume() const {}
  };
  Readable readable(int fd) { return {*this, fd}; }

  void dispatch(const std::vector<int> &ready) {
    for (int fd : ready) {
      Interest &interest = watched[fd];
      if (!interest.reader)
        continue;
#if BUG
      interest.reader.resume(); // expect: double-resume resume-after-destroy
#else
      std::exchange(interest.reader, nullptr).resume();
#endif
    }
  }
};

loom::lazy<int> read_greeting(Poller &poller, int fd) {
  co_await poller.readable(fd);
  co_return 220;
}

loom::stray probe_server(Poller &poller, int fd, int &status) {
  status = co_await read_greeting(poller, fd);
}

int main() {
  Poller poller;
  int status = 0;
  probe_server(poller, 5, status);
  poller.dispatch({5});
  poller.dispatch({5});
  insist(status == 220);
}
