// The generator yields the address of a view of a buffer that it refills.
#include "reactor.h"
using namespace rx;

Stream<std::string_view> lines() {
  std::string line;
  for (int i = 0; i < 3; ++i) {
    line = text() + line;
    co_yield std::string_view(line);
  }
}
int main() {
  Stream<std::string_view> stream = lines();
#if BUG
  std::vector<std::string_view> kept;
#else
  std::vector<std::string> kept;
#endif
  while (stream.advance())
    kept.emplace_back(stream.item()); // expect: escaping-borrow
  read(kept.front());
}
