// std::invoke makes the views that its target takes.
#include "kit.h"
#include <array>
#include <span>
using namespace kit;
struct Writer {
  Lazy write(std::span<const char> bytes) { total += bytes[0]; co_return; }
  Lazy keep(std::array<char, 4> bytes) { total += bytes[0]; co_return; }
};
Lazy views(Writer &writer) { std::array<char, 4> bytes{}; return std::invoke(&Writer::write, writer, bytes); } // expect: dangling-argument
Lazy copies(Writer &writer) { std::array<char, 4> bytes{}; return std::invoke(&Writer::keep, writer, bytes); }
Lazy awaits(Writer &writer) { std::array<char, 4> bytes{}; co_await std::invoke(&Writer::write, writer, bytes); }
