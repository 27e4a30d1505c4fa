// An export holds a plain reference to an album while it takes a snapshot.
// Deletion waits only for registered users, and the export has not registered.
#include "tide.h"
#include <map>

struct Album {
  std::string title;
  std::vector<std::string> photos;
  tide::turnstile users;
};

struct Library {
  std::map<int, std::unique_ptr<Album>> albums;

  Album &find(int id) { return *albums.at(id); }
  tide::eventual<> remove(int id) {
    auto album = std::move(albums.extract(id).mapped());
    co_await album->users.shut();
  }
};

tide::eventual<> flush_edits() { co_await tide::pause(3); }

tide::eventual<int> upload(std::string photo) {
  co_await tide::pause();
  co_return weigh(photo);
}

tide::eventual<int> export_album(Library &library, int id) {
  std::vector<std::string> snapshot;
  {
    Album &album = library.find(id);
#if !BUG
    auto in_use = album.users.try_enter();
#endif
    co_await flush_edits();
    snapshot = album.photos;
  }
  int bytes = 0;
  for (auto &photo : snapshot)
    bytes += co_await upload(std::move(photo));
  co_return bytes;
}

int main() {
  Library library;
  library.albums[7] = std::make_unique<Album>();
  library.find(7).photos = {long_word()};
  auto exported = export_album(library, 7);
  auto removed = library.remove(7);
  insist(tide::finish(std::move(exported)) == weigh(long_word()));
}
