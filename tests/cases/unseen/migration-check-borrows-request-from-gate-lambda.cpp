// A request for the local node skips the network and is checked in the background.
// The checker became a coroutine but still takes the request by rvalue reference.
#include "tide.h"
#include <map>

struct state_request {
  std::vector<std::string> partitions;
};
struct state_reply {
  int weight = 0;
};

template <typename It, typename F> tide::eventual<> gentle_for_each(It first, It last, F visit) {
  for (; first != last; ++first) {
    co_await tide::pause();
    visit(*first);
  }
}

class migration_backend {
  tide::turnstile gate;
  int self_id = 1;
  std::map<int, std::vector<std::string>> wanted;

#if BUG
  tide::eventual<state_reply> check_locally(state_request &&request) {
#else
  tide::eventual<state_reply> check_locally(state_request request) {
#endif
    state_reply reply;
    co_await gentle_for_each(request.partitions.begin(), request.partitions.end(), // expect: dangling-argument
                             [&reply](const std::string &name) { reply.weight += weigh(name); });
    co_return reply;
  }
  tide::eventual<state_reply> check_remotely(int, state_request) {
    co_await tide::pause(2);
    co_return state_reply{};
  }

public:
  int answered = 0;
  void want(int node, std::string partition) { wanted[node].push_back(std::move(partition)); }

  tide::eventual<> send_check(int node) {
    co_await tide::pause();
    state_request request{wanted[node]};
    gate.in_background([this, node, request = std::move(request)]() mutable { // expect: dangling-argument
      auto reply = node == self_id ? check_locally(std::move(request)) // expect: dangling-argument
                                   : check_remotely(node, std::move(request));
      return reply.afterwards([this] { ++answered; });
    });
  }
  tide::eventual<> stop() { return gate.shut(); }
};

int main() {
  migration_backend backend;
  backend.want(1, long_word('a'));
  backend.want(1, long_word('b'));
  backend.want(2, long_word('c'));
  tide::finish(backend.send_check(2));
  tide::finish(backend.send_check(1));
  tide::finish(backend.stop());
  insist(backend.answered == 2);
}
