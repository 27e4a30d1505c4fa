// A local list of copies is not the last owner of what they point at.
#include "loom.h"
#include <memory>
#include <vector>
extern loom::executor &pool;
struct Peer {
  int told = 0;
  loom::stray tell() {
    co_await loom::move_to{pool};
    ++told;
  }
};
struct Entry {
  std::shared_ptr<Peer> peer;
};
void tellsCopies(const std::vector<Entry> &all) {
  std::vector<Entry> chosen;
  for (const Entry &each : all)
    chosen.push_back(each);
  for (Entry &each : chosen)
    each.peer->tell();
}
void tellsItsOwn() {
  std::vector<std::shared_ptr<Peer>> made;
  made.push_back(std::make_shared<Peer>());
  for (auto &each : made)
    each->tell(); // expect: dangling-argument
}
