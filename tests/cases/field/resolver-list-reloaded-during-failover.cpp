// A resolver tries the configured name servers in turn, through a reference
// that a getter returns. Reloading the settings assigns a new list while a
// query waits for the first server to time out.
#include "tide.h"

struct NameServer {
  std::string address;
  bool reachable;
};
struct Settings {
  std::vector<NameServer> servers;
  int timeout = 3;
};

class SettingsStore {
  Settings active;

public:
  const std::vector<NameServer> &servers() const { return active.servers; }
  int timeout() const { return active.timeout; }
  void apply(Settings next) { active = std::move(next); }
};

tide::eventual<std::optional<int>> ask(NameServer server, std::string host, int timeout) {
  co_await tide::pause(server.reachable ? 1 : timeout);
  if (!server.reachable)
    co_return std::nullopt;
  co_return weigh(host);
}

class Resolver {
  SettingsStore &settings;

public:
  explicit Resolver(SettingsStore &store) : settings(store) {}
  tide::eventual<int> resolve(std::string host) {
#if BUG
    const auto &servers = settings.servers(); // expect: unstable-borrow
#else
    const auto servers = settings.servers();
#endif
    for (const NameServer &server : servers)                            // expect: unstable-borrow
      if (auto answer = co_await ask(server, host, settings.timeout())) // expect: unstable-borrow
        co_return *answer;
    co_return 0;
  }
};

tide::eventual<> watch_file(SettingsStore &store) {
  co_await tide::pause();
  store.apply({{{"third", true}}});
}

int main() {
  SettingsStore store;
  store.apply({{{"first", false}, {"second", true}}});
  Resolver resolver(store);
  auto watching = watch_file(store);
  insist(tide::finish(resolver.resolve("printer")) == weigh("printer"));
}
