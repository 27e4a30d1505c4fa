// A plain lambda hands each branch's notifier a pointer made for that branch.
// The notifier takes it by reference and reads it after the first listener.
#include "tide.h"
#include <functional>

struct Menu {
  std::string dishes;
};
using MenuPtr = std::shared_ptr<const Menu>;

class PortableMenu {
  std::string frozen;

public:
  explicit PortableMenu(const MenuPtr &menu) : frozen(menu->dishes) {}
  MenuPtr local() const { return std::make_shared<Menu>(Menu{frozen}); }
};

struct Board {
  int shown = 0;
  tide::eventual<> redraw(std::string text) {
    co_await tide::pause();
    shown += weigh(text);
  }
};

struct Branch {
  std::vector<Board> boards{2};
#if BUG
  tide::eventual<> announce(const MenuPtr &menu){
#else
  tide::eventual<> announce(MenuPtr menu) {
#endif
      for (Board & board : boards) co_await board.redraw(menu -> dishes);
}
}
;

struct Chain {
  std::vector<Branch> branches{2};
  tide::eventual<> everywhere(std::function<tide::eventual<>(Branch &)> step) {
    for (Branch &branch : branches)
      co_await step(branch);
  }
  tide::eventual<> publish(MenuPtr menu) {
    PortableMenu portable(menu);
    co_await everywhere(
        [&](Branch &branch) { return branch.announce(portable.local()); });
  }
};

int main() {
  Chain chain;
  tide::finish(chain.publish(std::make_shared<Menu>(Menu{long_word()})));
  insist(chain.branches[1].boards[1].shown == weigh(long_word()));
}
