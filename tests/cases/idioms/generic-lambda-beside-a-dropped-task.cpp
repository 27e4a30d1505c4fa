// The initialisers in a generic lambda have parts without a type.
#include "loom.h"
loom::lazy<> work();
void call(auto) {}
void outer() {
  auto drops = [] {
    (void)work(); // expect: unawaited-task
  };
  call([](auto first) { decltype(first) made(first, 1); });
  drops();
}
