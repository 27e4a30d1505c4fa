// The loop is turned once, and then the vector grows under the job.
#include "reactor.h"
using namespace rx;

struct Shelf {
  std::vector<std::string> books{text()};
  Job<> browse(Reactor &r) {
    const std::string &book = books[0]; // expect: unstable-borrow
    co_await r.tick();
    read(book);
  }
};
int main() {
  Reactor r;
  Shelf shelf;
  r.launch(shelf.browse(r));
#if BUG
  r.turn();
#endif
  shelf.books.resize(100);
  r.spin();
}
