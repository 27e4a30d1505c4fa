// A pointer to the last item is used after the generator has moved on.
#include "reactor.h"
using namespace rx;

Stream<std::string> lines() {
  co_yield text();
}
int main() {
  Stream<std::string> stream = lines();
  stream.advance();
#if BUG
  const std::string &first = stream.item(); // expect: escaping-borrow
#else
  std::string first = stream.item();
#endif
  stream.advance();
  read(first);
}
