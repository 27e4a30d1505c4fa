// A reader yields records whose fields view its line buffer. An importer gathers the names into
// a batch and commits it after the loop, when the reader's frame and its buffer are gone.
#include "mini_coro.h"

struct Record {
  std::string_view name;
  std::string_view amount;
};

class Ledger {
  std::vector<std::string> lines;

public:
  void append(std::string line) { lines.push_back(std::move(line)); }
  Generator<Record> records() const {
    std::string buffer;
    for (const std::string &line : lines) {
      buffer = line;
      std::erase(buffer, '"');
      std::string_view rest = buffer;
      auto comma = rest.find(',');
      co_yield Record{rest.substr(0, comma), rest.substr(comma + 1)};
    }
  }
};

class Importer {
  int checksum = 0;

public:
  int run(const Ledger &ledger) {
#if BUG
    std::vector<std::string_view> batch;
#else
    std::vector<std::string> batch;
#endif
    for (const Record &record : ledger.records())
      if (record.amount != "0")
        batch.emplace_back(record.name); // expect: escaping-borrow
    for (const auto &name : batch)
      checksum += consume(name); // expect: escaping-borrow
    return checksum;
  }
};

int main() {
  Ledger ledger;
  ledger.append("\"" + make_text() + "\",12");
  ledger.append(make_text() + ",0");
  check(Importer().run(ledger) > 0);
}
