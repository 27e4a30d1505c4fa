// A library runs the coroutines that it is given whenever their events come.
#include "loom.h"
#include <map>
using loom::lazy;
loom::event_queue io;
void on_event(const char *name, std::function<lazy<>(int)> handler);
std::map<int, int> sessions, drafts;
lazy<> update(int user) {
  int &session = sessions[user]; // expect: unstable-borrow
  co_await loom::move_to{io};
  ++session;
}
lazy<> edit(int user) {
  int &draft = drafts[user];
  co_await loom::move_to{io};
  ++draft;
}
void discard(int user) { drafts.erase(user); }
int main() {
  on_event("input", [](int user) -> lazy<> { co_await update(user); });
  on_event("cancel", [](long user) -> lazy<> {
    sessions.erase(user);
    co_return;
  });
  on_event("edit", [](int user) -> lazy<> {
    co_await edit(user);
    discard(user);
  });
}
