// A member of the element closes the gate, so whoever awaits that has waited for the tasks with a pass.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
struct Pass { int *inside; ~Pass() { --*inside; } };
struct Gate { int inside = 0; Pass hold() { return {&++inside}; } void enter() { ++inside; } void leave() { --inside; } Lazy close() { while (inside) co_await Turn(loop); } };
struct Segment {
  Gate gate;
  std::string text;
  Lazy counted() { gate.enter(); co_await Turn(loop); touch(text); gate.leave(); }
  Lazy uncounted() { co_await Turn(loop); touch(text); }
  Lazy held() { Pass pass = gate.hold(); co_await uncounted(); }
  Lazy held_for_the_call() { Pass pass = gate.hold(); return uncounted(); }
  Lazy stop() { return gate.close(); }
};
struct Partition {
  std::map<int, std::unique_ptr<Segment>> first, second, third;
  Detached read_first() { co_await first.at(0)->counted(); }
  Detached read_second() { co_await second.at(0)->counted(); }
  Detached read_third() { co_await third.at(0)->uncounted(); } // expect: unstable-borrow
  Detached hold_second() { co_await second.at(0)->held(); }
  Detached hold_third() { co_await third.at(0)->held_for_the_call(); } // expect: unstable-borrow
  Detached stop_and_erase() { co_await first.at(0)->stop(); first.erase(0); co_await third.at(0)->stop(); third.erase(0); }
  Detached take_and_stop() { auto taken = std::move(second.at(0)); second.erase(0); co_await taken->stop(); }
};
void serve(Partition &partition, Callbacks &events) {
  partition.read_first();
  partition.read_second();
  partition.read_third();
  partition.hold_second();
  partition.hold_third();
  events.ready.push_back([&] { partition.stop_and_erase(); });
  events.ready.push_back([&] { partition.take_and_stop(); });
}
