// What only a library knows: whether it passes user data on, and whose views it hands out.
#include "loom.h"
#include <vector>
# 1 "library.h" 3
struct lib_stream { void *data; };
extern "C" void lib_stop(lib_stream *);
namespace lib {
struct Peer { std::vector<std::string_view> find(const std::string &key) const; };
}
# 11 "library-keeps-user-data.cpp"
loom::lazy<> read(loom::executor &loop, lib_stream &stream) {
  int bytes = 0;
  stream.data = &bytes;
  co_await loom::move_to{loop};
  lib_stop(&stream);
}
loom::lazy<int> greet(loom::executor &loop, const lib::Peer &peer) {
  auto all = peer.find("name");
  std::string_view name = all.front();
  co_await loom::move_to{loop};
  co_return weigh(name);
}
