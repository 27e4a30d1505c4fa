// Awaiting one end of a pair waits for whoever has the other.
#include "loom.h"
#include <string>
extern loom::executor &pool;
void use(const std::string &);
struct Sender {
  bool *sent;
};
std::pair<Sender, loom::lazy<>> oneShot();
loom::stray reader(const std::string &text, Sender done) {
  co_await loom::move_to{pool};
  use(text);
  *done.sent = true;
}
loom::lazy<> waits() {
  std::string text = "text";
  auto [sender, receiver] = oneShot();
  reader(text, std::move(sender));
  co_await std::move(receiver);
}
loom::lazy<> forgets() {
  std::string text = "text";
  auto [sender, receiver] = oneShot();
  reader(text, std::move(sender)); // expect: escaping-borrow
  co_await loom::move_to{pool};
}
