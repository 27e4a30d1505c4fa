// A pane guards its refresh with a weak reference, checked after returning to the UI queue.
// But it asks itself for that queue after an earlier await, when it may have been closed.
#include "loom.h"
#include <memory>
#include <vector>

struct settings {
  loom::executor &pool;
  loom::lazy<std::vector<std::string>> snippets() {
    co_await loom::move_to{pool};
    co_return std::vector<std::string>{long_word('a'), long_word('b')};
  }
};

struct pane_content {
  virtual void settings_changed(std::shared_ptr<settings> next) = 0;
  virtual ~pane_content() = default;
};

class snippet_pane final : public pane_content, public std::enable_shared_from_this<snippet_pane> {
  loom::executor *ui;
  std::vector<std::string> rows;
  loom::executor &dispatcher() const { return *ui; }

  loom::stray refresh(std::shared_ptr<settings> current) {
    auto weak = weak_from_this();
#if BUG
    auto found = co_await current->snippets();
    co_await loom::move_to{dispatcher()}; // expect: dangling-argument
#else
    loom::executor &home = dispatcher();
    auto found = co_await current->snippets();
    co_await loom::move_to{home};
#endif
    if (auto self = weak.lock())
      self->rows = std::move(found);
  }

public:
  explicit snippet_pane(loom::executor &e) : ui(&e) {}
  void settings_changed(std::shared_ptr<settings> next) override { refresh(std::move(next)); } // expect: dangling-argument
};

struct tab {
  std::vector<std::shared_ptr<pane_content>> panes;
  void apply(const std::shared_ptr<settings> &next) {
    for (auto &pane : panes)
      pane->settings_changed(next); // expect: dangling-argument
  }
  void close_last() { panes.pop_back(); }
};

int main() {
  loom::event_queue ui, pool;
  tab current;
  current.panes.push_back(std::shared_ptr<snippet_pane>(new snippet_pane(ui)));
  current.apply(std::make_shared<settings>(pool));
  current.close_last(); // expect: dangling-argument
  pool.pump();
  ui.pump();
}
