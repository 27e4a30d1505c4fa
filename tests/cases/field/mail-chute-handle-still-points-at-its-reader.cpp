// A writer owns a reader and a handle that points at it, and frees the reader
// first. A push that was waiting for room then goes through the handle.
#include "tide.h"

struct Reader;
struct Chute {
  Reader *reader = nullptr;
  tide::eventual<bool> push(std::string letter);
};

struct Reader {
  Chute &chute;
  std::vector<std::string> letters;

  explicit Reader(Chute &c) : chute(c) { chute.reader = this; }
#if !BUG
  ~Reader() { chute.reader = nullptr; }
#endif
};

tide::eventual<bool> Chute::push(std::string letter) {
  co_await tide::pause(2);
  if (!reader)
    co_return false;
  reader->letters.push_back(std::move(letter));
  co_return true;
}

struct Writer {
  Chute chute;
  std::unique_ptr<Reader> reader = std::make_unique<Reader>(chute);

  tide::eventual<> abort() {
    co_await tide::pause();
    reader.reset();
  }
};

int main() {
  Writer writer;
  auto pushed = writer.chute.push(long_word()); // expect: dangling-argument
  auto aborted = writer.abort();
  insist(!tide::finish(std::move(pushed)));
}
