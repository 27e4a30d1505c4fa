// The same two jobs are safe when they do not overlap.
#include "reactor.h"
#include <unordered_map>
using namespace rx;

struct Table {
  std::unordered_map<int, std::string> rows{{1, text()}};
  Job<> print(Reactor &r) {
    std::string &row = rows[1]; // expect: unstable-borrow
    co_await r.tick();
    read(row);
  }
  Job<> wipe() {
    rows.clear();
    co_return;
  }
};
int main() {
  Reactor r;
  Table table;
  r.launch(table.print(r));
#if !BUG
  r.spin();
#endif
  r.launch(table.wipe());
  r.spin();
}
