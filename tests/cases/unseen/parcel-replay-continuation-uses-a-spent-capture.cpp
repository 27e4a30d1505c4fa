// A coroutine lambda is chained as a continuation and captures a limit.
// The continuation is freed at the first wait, and the capture is read after
// it.
#include "tide.h"

struct Shelf {
  tide::eventual<std::vector<int>> unsent() {
    co_await tide::pause();
    co_return std::vector<int>{3, 4};
  }
};

template <typename F> void when_open(F next) {
  tide::soon([next = std::move(next)]() mutable { (void)next(); });
}

class Depot {
  Shelf shelf;
  std::vector<int> outgoing;

  tide::eventual<> reload(int limit) {
    auto parcels = co_await shelf.unsent();
    for (int parcel : parcels)
      if (parcel < limit)
        outgoing.push_back(parcel);
  }

public:
  void open(int limit) {
#if BUG
    when_open([this, limit]() -> tide::eventual<> {
      auto parcels = co_await shelf.unsent();
      for (int parcel : parcels)
        if (parcel < limit)
          outgoing.push_back(parcel);
    });
#else
    when_open([this, limit] { return reload(limit); });
#endif
  }
  size_t waiting() const { return outgoing.size(); }
};

int main() {
  Depot depot;
  depot.open(9);
  tide::core().spin();
  insist(depot.waiting() == 2);
}
