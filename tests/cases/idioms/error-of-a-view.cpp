// Safe: the error of a parsed view points at its category, and not at the text.
#include "mini_coro.h"
#include <system_error>
#include <variant>
Task<std::error_code> parse(std::string text) {
  std::variant<std::string_view, std::error_code> parsed = std::string_view(text);
  co_await yield();
  co_return std::get<std::error_code>(parsed);
}
