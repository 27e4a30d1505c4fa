// A continuation that sets up a new journal is a coroutine lambda with captures.
// The continuation is freed once it returns its future, before the segment listing ends.
#include "tide.h"

// Calls next with the value of first, and settles when the future from next does.
template <typename T, typename F> tide::eventual<> chain(tide::eventual<T> first, F next) {
  tide::source<> done;
  auto held = std::make_shared<tide::eventual<T>>(std::move(first));
  (void)held->afterwards([held, done, next = std::move(next)]() mutable {
    (void)next(held->take()).afterwards([done]() mutable { done.fulfil(); });
  });
  return done.result();
}

struct journal {
  std::string folder;
  static tide::eventual<journal> create(std::string folder) {
    co_await tide::pause();
    co_return journal{std::move(folder)};
  }
  tide::eventual<std::vector<std::string>> old_segments() const {
    co_await tide::pause();
    co_return std::vector<std::string>{folder + "/1", folder + "/2"};
  }
};

struct replayer {
  std::vector<std::string> queue;
  int position = 0;
  void rewind_to(int p) { position = p; }
};

class journal_owner {
  int last_written = 7;

public:
  replayer sender;

  tide::eventual<> add_store() {
    int resume_at = last_written + 1;
#if BUG
    return chain(journal::create(long_word()), [this, resume_at](journal made) -> tide::eventual<> { // expect: dangling-capture
      auto segments = co_await made.old_segments();
      sender.queue = std::move(segments); // expect: dangling-capture
      sender.rewind_to(resume_at); // expect: dangling-capture
    });
#else
    journal made = co_await journal::create(long_word());
    auto segments = co_await made.old_segments();
    sender.queue = std::move(segments);
    sender.rewind_to(resume_at);
#endif
  }
};

int main() {
  journal_owner owner;
  tide::finish(owner.add_store());
  insist(owner.sender.position == 8 && owner.sender.queue.size() == 2);
}
