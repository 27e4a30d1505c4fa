// Setting a location starts a member coroutine that boots the map engine.
// The page drops the widget before the engine is there.
#include "loom.h"
#include <memory>

loom::event_queue ui;

loom::lazy<int> boot_engine() {
  co_await loom::move_to{ui};
  co_return 5;
}

class MapWidget : public std::enable_shared_from_this<MapWidget> {
  int engine = 0;
  std::string place;

  loom::lazy<> ensure_engine() {
    if (!engine)
      engine = co_await boot_engine();
  }

  loom::stray place_changed() {
#if !BUG
    auto self = shared_from_this();
#endif
    co_await ensure_engine();
    insist(weigh(place) > 0);
  }

public:
  void show(std::string where) {
    place = std::move(where);
    place_changed();
  }
};

struct Page {
  std::vector<std::shared_ptr<MapWidget>> children;
  void leave() { children.clear(); }
};

int main() {
  Page page;
  page.children.push_back(std::make_shared<MapWidget>());
  page.children[0]->show(long_word());
  page.leave();
  ui.pump();
}
