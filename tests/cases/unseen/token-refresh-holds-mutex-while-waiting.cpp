// A token cache keeps its mutex locked while it waits for a fresh token.
// A second request on the same thread finds the mutex taken and can never get it.
#include "mini_coro.h"
#include <chrono>
#include <mutex>

class TokenCache {
public:
  Task<std::string> get() {
    std::unique_lock lock = acquire(); // expect: lock-across-suspend
    if (token_.empty()) {
#if BUG
      token_ = co_await fetch(); // expect: lock-across-suspend
#else
      lock.unlock();
      std::string fresh = co_await fetch();
      lock.lock();
      if (token_.empty())
        token_ = std::move(fresh);
#endif
    }
    co_return token_;
  }

private:
  // Aborts instead of hanging on a deadlock.
  std::unique_lock<std::timed_mutex> acquire() {
    std::unique_lock lock(mutex_, std::chrono::milliseconds(200));
    check(lock.owns_lock());
    return lock;
  }

  Task<std::string> fetch() {
    co_await yield();
    co_return make_text();
  }

  std::timed_mutex mutex_;
  std::string token_;
};

Task<> send_request(TokenCache &tokens, int &sent) {
  std::string token = co_await tokens.get();
  if (!token.empty())
    ++sent;
}

int main() {
  TokenCache tokens;
  int sent = 0;
  spawn(send_request(tokens, sent));
  spawn(send_request(tokens, sent));
  run_all();
  check(sent == 2);
}
