// A plain function passes its own shared pointer by reference to a coroutine.
// The coroutine reads the pointer again once it has the row lock.
#include "tide.h"

struct Plan {
  std::string columns = long_word();
};
using PlanPtr = std::shared_ptr<const Plan>;

class Hall {
  PlanPtr current = std::make_shared<Plan>();

  tide::eventual<int> lock_row(int row) {
    co_await tide::pause();
    co_return row;
  }

#if BUG
  tide::eventual<int> do_update(const PlanPtr &plan, int row){
#else
  tide::eventual<int> do_update(PlanPtr plan, int row) {
#endif
      if (plan -> columns.empty()) co_return 0;
  int locked = co_await lock_row(row);
  co_return locked + weigh(plan->columns);
}

public : PlanPtr
         plan() const {
  return current;
}

tide::eventual<int> update(int row) {
  auto snapshot = plan();
  return do_update(snapshot, row);
}
}
;

int main() {
  Hall hall;
  insist(tide::finish(hall.update(1)) == 1 + weigh(long_word()));
}
