// A retention pass rewrites the index of each misdated volume as it finds it.
// An append moves the volumes while one rewrite is under way.
#include "tide.h"

struct Volume {
  int year;

  tide::eventual<> rewrite(int to) {
    co_await tide::pause(2);
    year = to;
  }
};

struct Logbook {
  std::vector<std::shared_ptr<Volume>> volumes;

  void roll(int year) {
    volumes.push_back(std::make_shared<Volume>(Volume{year}));
  }

  tide::eventual<> append(int year) {
    co_await tide::pause();
    roll(year);
  }

  tide::eventual<> redate(int now) {
#if BUG
    for (const auto &volume : volumes) {
      if (volume->year > now)
        co_await volume->rewrite(now);
    }
#else
    std::vector<std::shared_ptr<Volume>> misdated;
    for (const auto &volume : volumes)
      if (volume->year > now)
        misdated.push_back(volume);
    for (const auto &volume : misdated)
      co_await volume->rewrite(now);
#endif
  }
};

int main() {
  Logbook book;
  book.roll(90);
  book.roll(91);
  auto pass = book.redate(20);
  auto more = book.append(20);
  tide::finish(std::move(pass));
  insist(book.volumes[1]->year == 20);
}
