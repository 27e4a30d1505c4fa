// A coordinator commits pending invoices and then looks at the entry again.
// A new invoice arrived during the commit and moved the storage.
#include "tide.h"

struct Invoice {
  int serial;
  std::string text;
};

tide::eventual<bool> commit(std::string text) {
  co_await tide::pause(2);
  co_return !text.empty();
}

struct Coordinator {
  std::vector<Invoice> pending;
  int committed_up_to = 0;

  tide::eventual<> receive(int serial) {
    co_await tide::pause();
    pending.push_back({serial, long_word()});
  }

  tide::eventual<> commit_last() {
    if (pending.empty())
      co_return;
    auto last = std::prev(pending.end());
#if BUG
    if (co_await commit(last->text))
      committed_up_to = last->serial;
#else
    int serial = last->serial;
    if (co_await commit(last->text))
      committed_up_to = serial;
#endif
  }
};

int main() {
  Coordinator coordinator;
  tide::finish(coordinator.receive(1));
  auto done = coordinator.commit_last();
  auto next = coordinator.receive(2);
  tide::finish(std::move(done));
  insist(coordinator.committed_up_to == 1);
}
