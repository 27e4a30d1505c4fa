// A media source parses subtitles on a worker, locks its track list, and hops back to the caller.
// The guard is still alive at the hop, so the mutex is unlocked by a thread that does not own it.
#include "loom.h"
#include <mutex>
#include <vector>

// Checks the owner on unlock, as a debug runtime does.
class checked_mutex {
  std::recursive_mutex inner;
  std::thread::id owner;

public:
  void lock() {
    inner.lock();
    owner = std::this_thread::get_id();
  }
  void unlock() {
    insist(owner == std::this_thread::get_id());
    inner.unlock();
  }
};

class media_source {
  checked_mutex guard;
  std::vector<std::string> tracks;

  static std::vector<std::string> parse(const std::string &file) { return {file + ".en", file + ".fr"}; }

public:
  loom::lazy<int> add_subtitles(std::string file, loom::executor &worker, loom::executor &caller) {
    co_await loom::move_to{worker};
    auto parsed = parse(file);
    int added = 0;
#if BUG
    std::lock_guard lock(guard); // expect: lock-across-suspend
    for (auto &track : parsed) {
      tracks.push_back(std::move(track));
      ++added;
    }
#else
    {
      std::lock_guard lock(guard);
      for (auto &track : parsed) {
        tracks.push_back(std::move(track));
        ++added;
      }
    }
#endif
    co_await loom::move_to{caller}; // expect: lock-across-suspend
    co_return added;
  }
};

loom::stray on_pick_file(media_source &media, loom::executor &worker, loom::executor &ui, int &count) {
  count = co_await media.add_subtitles(long_word(), worker, ui);
}

int main() {
  loom::event_queue ui;
  media_source media;
  int count = 0;
  {
    loom::side_thread worker;
    on_pick_file(media, worker, ui, count);
  }
  ui.pump();
  insist(count == 2);
}
