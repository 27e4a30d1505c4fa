// A scheduler starts an upload for each episode with a view of a computed path.
// The path is a temporary, and the upload reads it after it gets a connection.
#include "tide.h"

struct Remote {
  int stored = 0;

  tide::eventual<> connect() { co_await tide::pause(); }

#if BUG
  tide::eventual<int> put(std::string_view path){
#else
  tide::eventual<int> put(std::string path) {
#endif
      co_await connect();
  ++stored;
  co_return weigh(path);
}
}
;

struct Episode {
  int number;
  std::string path() const { return long_word() + std::to_string(number); }
};

struct Archiver {
  Remote remote;

  tide::eventual<size_t> upload(std::vector<Episode> episodes) {
    std::vector<tide::eventual<int>> scheduled;
    for (const Episode &episode : episodes)
      scheduled.push_back(remote.put(episode.path()));
    auto results = co_await tide::gather(std::move(scheduled));
    co_return results.size();
  }
};

int main() {
  Archiver archiver;
  insist(tide::finish(archiver.upload({{1}, {2}})) == 2);
}
