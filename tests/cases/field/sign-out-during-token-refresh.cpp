// An API client awaits its account's token refresh. Signing out drops the account at once, and
// the refresh stores the new token in it when the server answers.
#include "loom.h"
#include <memory>

struct AuthServer {
  loom::executor &network;
  loom::lazy<std::string> exchange(std::string old) {
    co_await loom::move_to{network};
    co_return old + "+";
  }
};

class Account {
  std::string token = long_word('t');
  bool expired = true;

public:
  loom::lazy<std::string> bearer(AuthServer &server) {
    if (expired) {
      auto fresh = co_await server.exchange(token);
      token = std::move(fresh); // expect: dangling-argument unstable-borrow
      expired = false;
    }
    co_return token;
  }
};

class Api {
  AuthServer &server;
  std::shared_ptr<Account> account;
  int sent = 0;

public:
  explicit Api(AuthServer &s) : server(s) {}
  void sign_in() { account = std::make_shared<Account>(); }
  void sign_out() { account = nullptr; } // expect: dangling-argument unstable-borrow
  loom::lazy<> sync() {
    if (!account)
      co_return;
#if BUG
    auto header = co_await account->bearer(server); // expect: dangling-argument unstable-borrow
#else
    auto pinned = account;
    auto header = co_await pinned->bearer(server);
#endif
    sent += weigh(header);
  }
};

int main() {
  loom::event_queue loop;
  AuthServer server{loop};
  Api api(server);
  api.sign_in();
  loom::launch(loop, api.sync());
  loop.submit([&api] { api.sign_out(); });
  loop.pump();
}
