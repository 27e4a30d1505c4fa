// An element that is filled again no longer holds what the last turn lent it.
#include "loom.h"
#include <array>
#include <string>
#include <string_view>
extern loom::event_queue jobs;
std::string header();
void print(std::string_view);
loom::lazy<> send(const std::array<std::string_view, 2> &parts) {
  co_await loom::move_to{jobs};
  print(parts[0]);
}
loom::lazy<> eachTurn() {
  std::array<std::string_view, 2> parts;
  for (;;) {
    std::string text = header();
    parts[0] = text;
    co_await send(parts);
  }
}
loom::lazy<> afterAllTurns() {
  std::array<std::string_view, 2> parts;
  for (int index = 0; index < 2; ++index) {
    std::string text = header();
    parts[index] = text;
  }
  co_await send(parts); // expect: dangling-argument
}
loom::lazy<> anotherElement(std::string body) {
  std::array<std::string_view, 2> parts;
  parts[0] = header();
  parts[1] = body;
  co_await send(parts); // expect: dangling-argument
}
