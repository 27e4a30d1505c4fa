// The code that resumes the caller removes the caller's entry.
#include "reactor.h"
#include <map>
using namespace rx;

struct Client {
  struct Call {
    Countdown answered{1};
    std::string reply;
  };
  std::map<int, Call *> pending;

  Fire ask(int id) {
    Call call;
    pending[id] = &call; // expect: escaping-borrow
    co_await call.answered;
    read(call.reply);
  }
  void answer(int id) {
    auto found = pending.find(id);
    if (found == pending.end())
      return;
    Call *call = found->second;
#if !BUG
    pending.erase(found);
#endif
    call->reply = text();
    call->answered.arrive();
  }
};
int main() {
  Client client;
  client.ask(1);
  client.answer(1);
  client.answer(1);
}
