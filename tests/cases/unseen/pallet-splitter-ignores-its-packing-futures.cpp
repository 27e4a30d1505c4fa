// A splitter takes a callback that returns nothing, and is given a coroutine.
// The packing goes on after the list of packed crates has been sent and freed.
#include "tide.h"
#include <functional>

void for_each_piece(std::string load, std::size_t limit,
                    std::function<void(std::string)> visit) {
  for (std::size_t at = 0; at < load.size(); at += limit)
    visit(load.substr(at, limit));
}

struct Crate {
  std::string content;
};

tide::eventual<Crate> pack_gently(std::string piece) {
  co_await tide::pause(3);
  co_return Crate{std::move(piece)};
}

struct Depot {
  std::size_t shipped = 0;

  tide::eventual<> ship(std::vector<Crate> crates) {
    co_await tide::pause();
    shipped += crates.size();
  }

  tide::eventual<> merge(std::vector<std::string> loads) {
    std::vector<Crate> packed;
    for (std::string &load : loads) {
#if BUG
      for_each_piece(std::move(load), 40,
                     [&](std::string piece) -> tide::eventual<> {
                       Crate crate = co_await pack_gently(std::move(piece));
                       packed.push_back(std::move(crate));
                     });
#else
      std::vector<std::string> pieces;
      for_each_piece(std::move(load), 40, [&](std::string piece) {
        pieces.push_back(std::move(piece));
      });
      for (std::string &piece : pieces)
        packed.push_back(co_await pack_gently(std::move(piece)));
#endif
    }
    co_await ship(std::move(packed));
  }
};

int main() {
  Depot depot;
  tide::finish(depot.merge({long_word('a'), long_word('b')}));
  insist(depot.shipped == 4);
}
