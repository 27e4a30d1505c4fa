// std::copy gives the end of its output, not of its input.
#include "loom.h"
#include <algorithm>
loom::lazy<std::string> receive();
loom::lazy<> fill(char *out) {
  for (int piece = 0; piece < 2; ++piece) {
    const std::string chunk = co_await receive();
    out = std::copy(chunk.data(), chunk.data() + chunk.size(), out);
  }
}
