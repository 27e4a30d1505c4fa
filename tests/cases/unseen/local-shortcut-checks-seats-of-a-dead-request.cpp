// A request for this very node skips the wire and is checked in the background.
// The checker became a coroutine but still borrows it from the closure.
#include "tide.h"
#include <set>

struct Request {
  std::vector<int> seats;
};

template <typename Range, typename F>
tide::eventual<> yielding_for_each(Range &range, F visit) {
  for (auto &item : range) {
    visit(item);
    co_await tide::pause();
  }
}

struct BoxOffice {
  int self = 1;
  std::set<int> sold{4, 6};
  int clashes = -1;
  tide::turnstile gate;

#if BUG
  tide::eventual<> check_locally(Request &&request){
#else
  tide::eventual<> check_locally(Request request) {
#endif
      int found = 0;
  co_await yielding_for_each(request.seats, [this, &found](int seat) {
    found += sold.count(seat);
  });
  clashes = found;
}

tide::eventual<>
ask(int node, int first, int last) {
  Request request;
  for (int seat = first; seat <= last; ++seat)
    request.seats.push_back(seat);
  if (node != self) {
    co_await tide::pause(3);
    co_return;
  }
  gate.in_background([this, request = std::move(request)]() mutable {
    return check_locally(std::move(request));
  });
}
}
;

int main() {
  BoxOffice office;
  tide::finish(office.ask(1, 3, 7));
  tide::finish(office.gate.shut());
  insist(office.clashes == 2);
}
