// A tab subscribes to a control's close event with a coroutine lambda that captures a weak pointer.
// The control owns the lambda, so the capture is freed if the control goes before the hop ends.
#include "loom.h"
#include <map>
#include <memory>
#include <vector>

template <typename... A> class event {
  std::vector<std::function<void(A...)>> handlers;

public:
  template <typename F> void subscribe(F handler) { handlers.emplace_back(std::move(handler)); }
  void raise(A... args) {
    for (auto &handler : handlers)
      handler(args...);
  }
};

struct control {
  int id;
  event<int> close_requested;
  void process_exited() { close_requested.raise(id); }
};

class tab : public std::enable_shared_from_this<tab> {
  loom::executor &ui;
  std::map<int, std::unique_ptr<control>> controls;

public:
  int closed = 0;
  explicit tab(loom::executor &e) : ui(e) {}

  control &attach(int id) {
    auto &added = controls[id] = std::make_unique<control>(id);
    added->close_requested.subscribe([queue = &ui, weak = weak_from_this()](int which) -> loom::stray { // expect: dangling-capture
#if BUG
      co_await loom::move_to{*queue};
      if (auto self = weak.lock()) // expect: dangling-capture
        self->close(which);
#else
      auto kept = weak;
      co_await loom::move_to{*queue};
      if (auto self = kept.lock())
        self->close(which);
#endif
    });
    return *added;
  }
  void close(int id) { closed += controls.erase(id); }
};

int main() {
  loom::event_queue ui;
  auto page = std::make_shared<tab>(ui);
  page->attach(1).process_exited();
  page->close(1);
  ui.pump();
  insist(page->closed == 1);
}
