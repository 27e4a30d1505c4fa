// An element is erased after its gate has closed. Only the task that holds a pass is waited for.
#include "kit.h"
#include <map>
using namespace kit;
struct Gate {
  int inside = 0;
  std::coroutine_handle<> closer;
  void leave() { if (--inside == 0 && closer) closer.resume(); }
  bool await_ready() { return inside == 0; }
  void await_suspend(std::coroutine_handle<> waiter) { closer = waiter; }
  void await_resume() {}
};
struct Session { Gate gate; std::string text; };
using Sessions = std::map<int, Session>;
Detached with_pass(Handles &on, Session &own) { ++own.gate.inside; co_await Turn(on); touch(own.text); own.gate.leave(); }
Detached without(Handles &on, Session &own) { co_await Turn(on); touch(own.text); }
Detached retire(Sessions &all) { co_await all.at(1).gate; all.erase(1); }
void waited_for(Handles &on, Sessions &all) { with_pass(on, all.at(1)); retire(all); on.run(); }
void forgotten(Handles &on, Sessions &all) { without(on, all.at(1)); retire(all); on.run(); } // expect: unstable-borrow
