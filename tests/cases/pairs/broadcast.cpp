// A range-for over a member suspends while another job appends.
#include "reactor.h"
using namespace rx;

struct Room {
  std::vector<std::string> members{text(), text()};
  Job<> broadcast(Reactor &r) {
#if BUG
    for (const std::string &member : members) { // expect: unstable-borrow
#else
    for (const std::string &member : std::vector(members)) {
#endif
      co_await r.tick();
      read(member);
    }
  }
  void join() { members.push_back(text()); }
};
Job<> newcomer(Room &room) {
  room.join();
  co_return;
}
int main() {
  Reactor r;
  Room room;
  r.launch(room.broadcast(r));
  r.launch(newcomer(room));
  r.spin();
}
