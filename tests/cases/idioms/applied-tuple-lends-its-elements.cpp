// The elements of a tuple end with it, whatever they point at.
#include "kit.h"
#include <tuple>
using namespace kit;
Handles loop;
using Reply = std::function<void()>;
Detached by_reference(std::string_view, const Reply &done) { co_await Turn(loop); done(); }
Detached by_value(std::string_view, Reply done) { co_await Turn(loop); done(); }
void lends(Reply reply) {
  std::string text = word();
  std::tuple<std::string_view, Reply> arguments{text, reply};
  std::apply([](auto &...each) { by_reference(each...); }, arguments); // expect: dangling-argument
}
void copies(Reply reply) {
  std::string text = word();
  std::tuple<std::string_view, Reply> arguments{text, reply};
  std::apply([](auto &...each) { by_value(each...); }, arguments);
}
