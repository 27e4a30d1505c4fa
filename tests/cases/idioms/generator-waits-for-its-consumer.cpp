// A parser empties its buffer only while the reader that fills it asks for more.
#include "mini_coro.h"
Generator<int> parse(std::vector<char> &buffer) {
  co_yield 1;
  buffer.clear();
  co_yield 2;
}
Task<> feed(Generator<int> &wants, std::vector<char> &buffer) {
  for (int bytes : wants) {
    char &first = buffer.emplace_back();
    co_await yield();
    first = char(bytes);
  }
}
Task<> read() {
  std::vector<char> buffer;
  Generator<int> wants = parse(buffer);
  co_await feed(wants, buffer);
}
