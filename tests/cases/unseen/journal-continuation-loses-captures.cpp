// A coroutine lambda is given to a continuation, which is freed once it has been called.
// The lambda uses its captures after waiting for the list of old segments.
#include "tide.h"
#include <string>

struct Journal {
  int segments_on_disk;
  tide::eventual<int> count_unreplayed() const {
    co_await tide::pause();
    co_return segments_on_disk;
  }
};

static tide::eventual<Journal> open_journal() {
  co_await tide::pause();
  co_return Journal{3};
}

template <typename T> tide::eventual<> forward_to(tide::eventual<T> from, tide::source<T> to) {
  to.fulfil(co_await std::move(from));
}

template <typename T, typename F> tide::eventual<T> and_then(tide::eventual<T> first, F next) {
  tide::source<T> out;
  auto input = std::make_shared<tide::eventual<T>>(std::move(first));
  (void)input->afterwards([input, out, next = std::move(next)]() mutable {
    (void)forward_to(next(input->take()), out);
  });
  return out.result();
}

class Outbox {
public:
  tide::eventual<Journal> attach(int skipped) {
#if BUG
    return and_then(open_journal(), [this, skipped](Journal journal) -> tide::eventual<Journal> {
      int found = co_await journal.count_unreplayed();
      backlog_ += found - skipped;
      co_return journal;
    });
#else
    Journal journal = co_await open_journal();
    int found = co_await journal.count_unreplayed();
    backlog_ += found - skipped;
    co_return journal;
#endif
  }
  int backlog() const { return backlog_; }

private:
  int backlog_ = 0;
};

int main() {
  Outbox outbox;
  tide::finish(outbox.attach(1));
  insist(outbox.backlog() == 2);
}
