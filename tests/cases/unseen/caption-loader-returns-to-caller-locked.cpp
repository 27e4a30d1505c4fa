// A caption loader takes a recursive mutex on a worker and then returns to the UI queue.
// The guard is still alive, so the UI thread cannot release the worker's lock.
#include "loom.h"
#include <mutex>
#include <string>
#include <vector>

class Player {
public:
  loom::lazy<size_t> add_captions(std::string text, loom::executor &worker,
                                  loom::executor &caller) {
    co_await loom::move_to{worker};
    std::string track = parse(text);
#if BUG
    std::lock_guard guard(mutex_);
    tracks_.push_back(track);
    size_t count = tracks_.size();
#else
    size_t count;
    {
      std::lock_guard guard(mutex_);
      tracks_.push_back(track);
      count = tracks_.size();
    }
#endif
    co_await loom::move_to{caller};
    co_return count;
  }

  bool try_render() {
    std::unique_lock guard(mutex_, std::try_to_lock);
    return guard.owns_lock();
  }

private:
  static std::string parse(const std::string &text) { return text.substr(text.find(' ') + 1); }

  std::recursive_mutex mutex_;
  std::vector<std::string> tracks_;
};

static loom::stray on_file_picked(Player &player, loom::executor &worker, loom::executor &ui) {
  size_t count = co_await player.add_captions("00:01 Good evening", worker, ui);
  insist(count == 1);
}

int main() {
  loom::event_queue ui;
  Player player;
  {
    loom::side_thread worker;
    on_file_picked(player, worker, ui);
  }
  ui.pump();
  insist(player.try_render());
}
