// A loader locks the player on a worker, then returns to the caller's thread
// in the same scope. The unlock there fails, and the lock stays held.
#include "loom.h"
#include <mutex>
#include <vector>

class Player {
  std::recursive_mutex mutex;
  std::vector<std::string> tracks;

  static std::string parse(const std::string &file) { return file + ".cues"; }

public:
  loom::lazy<std::size_t> add_captions(std::string file, loom::executor &worker,
                                       loom::executor &caller) {
    co_await loom::move_to{worker};
    std::string track = parse(file);
#if BUG
    std::lock_guard lock(mutex);
    tracks.push_back(std::move(track));
    std::size_t count = tracks.size();
#else
    std::size_t count;
    {
      std::lock_guard lock(mutex);
      tracks.push_back(std::move(track));
      count = tracks.size();
    }
#endif
    co_await loom::move_to{caller};
    co_return count;
  }

  bool try_play() {
    std::unique_lock lock(mutex, std::try_to_lock);
    return lock.owns_lock();
  }
};

loom::stray open_film(Player &player, loom::executor &worker,
                      loom::executor &ui, std::size_t &tracks) {
  tracks = co_await player.add_captions("film", worker, ui);
}

int main() {
  loom::event_queue ui;
  Player player;
  std::size_t tracks = 0;
  {
    loom::side_thread worker;
    open_film(player, worker, ui, tracks);
  }
  ui.pump();
  insist(tracks == 1);
  insist(player.try_play());
}
