// A tuple of references owns nothing, so what is made from it borrows their targets.
#include "loom.h"
#include <string>
#include <tuple>
using Reply = std::tuple<bool, std::reference_wrapper<std::string>>;
struct Reader {
  std::string body;
  loom::lazy<Reply> read() { co_return std::make_tuple(true, std::ref(body)); }
  loom::lazy<Reply> copy() {
    std::string text = body;
    co_return std::make_tuple(true, std::ref(text)); // expect: escaping-borrow
  }
};
