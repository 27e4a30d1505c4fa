// A component's entry point converts raw characters to a string for an eager method.
// The method takes the string by reference and reads it again after a delay.
#include "tide.h"
#include <stdexcept>
#include <string>

struct PrinterInterface {
  virtual tide::eventual<> print_label(const char *chars, size_t length) = 0;
  virtual ~PrinterInterface() = default;
};

template <typename Impl> struct Exported : PrinterInterface {
  tide::eventual<> print_label(const char *chars, size_t length) final {
    return static_cast<Impl *>(this)->print(std::string(chars, length));
  }
};

class Printer : public Exported<Printer> {
public:
#if BUG
  tide::eventual<> print(const std::string &label) {
#else
  tide::eventual<> print(std::string label) {
#endif
    if (label.empty())
      throw std::invalid_argument("empty label");
    co_await warm_up();
    printed.push_back(label);
  }

  std::vector<std::string> printed;

private:
  tide::eventual<> warm_up() { co_await tide::pause(3); }
};

static tide::eventual<> ship(PrinterInterface &printer, std::string address) {
  co_await printer.print_label(address.data(), address.size());
}

int main() {
  Printer printer;
  tide::finish(ship(printer, "14 Harbour Road, second floor"));
  insist(printer.printed.size() == 1);
}
