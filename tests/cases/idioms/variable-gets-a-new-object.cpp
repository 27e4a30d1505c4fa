// A variable that was moved from owns its next object alone.
#include "loom.h"
using Next = std::function<loom::lazy<>()>;
loom::lazy<> chain(Next leaf, int layers) {
  Next next = [leaf]() -> loom::lazy<> { co_await leaf(); };
  for (int layer = 0; layer < layers; ++layer) {
    Next inner = std::move(next);
    next = [inner]() -> loom::lazy<> { co_await inner(); };
  }
  Next last = std::move(next);
  next = [last]() -> loom::lazy<> { co_await last(); };
  return next(); // expect: dangling-capture
}
