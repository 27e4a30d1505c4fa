// An RPC client resumes a caller when its reply arrives or its deadline passes.
// The deadline path leaves the call in the table, so a late reply resumes it again.
#include "mini_coro.h"
#include <map>
#include <memory>

class RpcClient {
  struct Call {
    std::coroutine_handle<> caller;
    std::optional<int> reply;
  };

public:
  struct Pending {
    std::shared_ptr<Call> call;
    bool await_ready() const { return call->reply.has_value(); }
    void await_suspend(std::coroutine_handle<> h) { call->caller = h; }
    std::optional<int> await_resume() { return call->reply; }
  };

  Pending request(int id) { return {calls_[id] = std::make_shared<Call>()}; }

  void on_reply(int id, int value) {
    auto node = calls_.extract(id);
    if (node.empty())
      return;
    node.mapped()->reply = value;
    node.mapped()->caller.resume(); // expect: double-resume
  }

  void on_deadline(int id) {
    auto found = calls_.find(id);
    if (found == calls_.end())
      return;
    std::shared_ptr<Call> call = found->second;
#if BUG
    call->caller.resume(); // expect: double-resume
#else
    calls_.erase(found);
    call->caller.resume();
#endif
  }

private:
  std::map<int, std::shared_ptr<Call>> calls_;
};

Detached probe_health(RpcClient &client, int id, int &failures) {
  std::optional<int> status = co_await client.request(id);
  if (!status)
    ++failures;
}

int main() {
  RpcClient client;
  int failures = 0;
  probe_health(client, 1, failures);
  probe_health(client, 2, failures);
  client.on_reply(1, 200);
  client.on_deadline(1);
  client.on_deadline(2);
  client.on_reply(2, 200);
  check(failures == 1);
}
