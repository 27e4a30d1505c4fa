// Two parties of a protocol are elements of one array.
#include "loom.h"
#include <vector>
struct Party {
  std::vector<int> shares;
  loom::lazy<> run(loom::executor &loop) {
    shares.assign(4, 0);
    int &first = shares[0];
    co_await loom::move_to{loop};
    ++first;
  }
};
void test(loom::event_queue &loop) {
  Party parties[2];
  loom::launch(loop, parties[0].run(loop));
  loom::launch(loop, parties[1].run(loop));
  loop.pump();
}
