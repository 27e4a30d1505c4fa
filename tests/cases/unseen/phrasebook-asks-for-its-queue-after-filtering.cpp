// A pane checks a weak pointer once it is back on its own queue. To get there
// it calls a member accessor after the first await, when it may be closed.
#include "loom.h"
#include <memory>
#include <vector>

struct Phrases {
  loom::event_queue background;
  loom::lazy<std::vector<std::string>> matching(std::string prefix) {
    co_await loom::move_to{background};
    co_return std::vector<std::string>{prefix + " morning", prefix + " night"};
  }
};

class Control {
  loom::executor *home;

public:
  explicit Control(loom::executor &queue) : home(&queue) {}
  loom::executor &queue() const { return *home; }
};

struct PhrasePane : Control, std::enable_shared_from_this<PhrasePane> {
  using Control::Control;
  std::vector<std::string> rows;

  loom::stray refresh(std::shared_ptr<Phrases> phrases) {
    const auto weak = weak_from_this();
#if BUG
    auto found = co_await phrases->matching("good");
    co_await loom::move_to{queue()};
#else
    auto &ui = queue();
    auto found = co_await phrases->matching("good");
    co_await loom::move_to{ui};
#endif
    if (auto self = weak.lock())
      self->rows = std::move(found);
  }
};

int main() {
  loom::event_queue ui;
  auto phrases = std::make_shared<Phrases>();
  std::shared_ptr<PhrasePane> pane(new PhrasePane(ui));
  pane->refresh(phrases);
  pane.reset();
  phrases->background.pump();
  ui.pump();
}
