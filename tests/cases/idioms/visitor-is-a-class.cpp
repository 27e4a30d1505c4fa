// std::visit calls the operators of any class, as it does those of a lambda.
#include "loom.h"
#include <string>
#include <variant>
loom::lazy<> by_reference(const std::string_view &text) { insist(text[0]); co_return; }
loom::lazy<> by_value(std::string_view text) { insist(text[0]); co_return; }
struct Generic {
  std::string_view text;
  template <typename Format> loom::lazy<> operator()(const Format &) { return by_reference(text); }
};
struct Overloads {
  std::string_view text;
  loom::lazy<> operator()(int) { return by_value(text); }
  loom::lazy<> operator()(double) { return by_reference(text); }
};
struct Copies {
  std::string_view text;
  loom::lazy<> operator()(int) { return by_value(text); }
  loom::lazy<> operator()(double) { return by_value(text); }
};
using Format = std::variant<int, double>;
loom::lazy<> generic(std::string_view text, const Format &format) {
  Generic visitor{text};
  return std::visit(visitor, format); // expect: dangling-argument
}
loom::lazy<> overloads(std::string_view text, const Format &format) {
  return std::visit(Overloads{text}, format); // expect: dangling-argument
}
loom::lazy<> copies(std::string_view text, const Format &format) { return std::visit(Copies{text}, format); }
