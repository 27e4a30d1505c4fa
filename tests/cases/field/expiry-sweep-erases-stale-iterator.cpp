// A sweep finds an expired reservation, awaits its refund, and erases it through the iterator.
// The customer cancels the same reservation while the refund is under way.
#include "tide.h"
#include <algorithm>
#include <list>

struct Reservation {
  int id;
  int deadline;
};

struct Payments {
  int refunds = 0;
  tide::eventual<> refund(int) {
    co_await tide::pause(3);
    ++refunds;
  }
};

class BoxOffice {
  Payments &payments;
  std::list<Reservation> held;

  auto first_expired(int now) {
    return std::find_if(held.begin(), held.end(), [now](auto &r) { return r.deadline < now; });
  }

public:
  explicit BoxOffice(Payments &p) : payments(p) {}
  void reserve(int id, int deadline) { held.push_back({id, deadline}); }
  void cancel(int id) {
    held.remove_if([id](auto &r) { return r.id == id; }); // expect: unstable-borrow
  }
  tide::eventual<> sweep(int now) {
    for (;;) {
      auto it = first_expired(now); // expect: unstable-borrow
      if (it == held.end())
        break;
      int id = it->id;
#if BUG
      co_await payments.refund(id);
      held.erase(it); // expect: unstable-borrow
#else
      held.erase(it);
      co_await payments.refund(id);
#endif
    }
  }
};

int main() {
  Payments payments;
  BoxOffice office(payments);
  office.reserve(1, 10);
  office.reserve(2, 20);
  auto sweeping = office.sweep(30);
  tide::soon([&office] { office.cancel(1); });
  tide::finish(std::move(sweeping));
  insist(payments.refunds == 2);
}
