// A game server saves a player from a logout hook whose signature returns void.
// Saving became a lazy task, which the hook now returns to nobody.
#include "mini_coro.h"
#include <functional>
#include <map>

class Lobby {
public:
  void on_logout(std::function<void(int)> hook) { hooks_.push_back(std::move(hook)); }
  void logout(int player) {
    for (auto &hook : hooks_)
      hook(player);
  }

private:
  std::vector<std::function<void(int)>> hooks_;
};

class Progress {
public:
  void attach(Lobby &lobby) {
#if BUG
    lobby.on_logout([this](int player) { return save(player); }); // expect: unawaited-task
#else
    lobby.on_logout([this](int player) { spawn(save(player)); });
#endif
  }

  void award(int player, int points) { live_[player] += points; }
  int stored(int player) { return disk_[player]; }

private:
  Task<> save(int player) {
    int points = live_[player];
    co_await yield();
    disk_[player] = points;
  }

  std::map<int, int> live_;
  std::map<int, int> disk_;
};

int main() {
  Lobby lobby;
  Progress progress;
  progress.attach(lobby);
  progress.award(8, 250);
  lobby.logout(8);
  run_all();
  check(progress.stored(8) == 250);
}
