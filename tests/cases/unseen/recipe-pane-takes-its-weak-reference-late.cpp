// A pane guards its update with a weak reference, taken after the first wait.
// By then the pane has been closed.
#include "loom.h"
#include <memory>

loom::event_queue ui;

loom::lazy<std::string> filter_recipes(std::string query) {
  co_await loom::move_to{ui};
  co_return query + "s";
}

struct Pane : std::enable_shared_from_this<Pane> {
  std::vector<std::string> rows;

  loom::stray refresh(std::string query) {
#if !BUG
    auto weak = weak_from_this();
#endif
    auto found = co_await filter_recipes(query);
#if BUG
    auto weak = weak_from_this();
#endif
    co_await loom::move_to{ui};
    if (auto self = weak.lock())
      self->rows.push_back(found);
  }
};

struct Window {
  std::shared_ptr<Pane> side = std::make_shared<Pane>();

  void typed(std::string text) { side->refresh(std::move(text)); }
  void close_side() { side.reset(); }
};

int main() {
  Window window;
  window.typed("soup");
  window.close_side();
  ui.pump();
}
