// A generator's closure is a temporary.
#include "reactor.h"
using namespace rx;

int main() {
  auto make = [word = text()]() -> Stream<std::string> { co_yield word; };
#if BUG
  auto words = decltype(make)(make)(); // expect: dangling-capture
#else
  auto words = make();
#endif
  while (words.advance())
    read(words.item());
}
