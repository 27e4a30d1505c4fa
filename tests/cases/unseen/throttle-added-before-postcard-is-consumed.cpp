// A sender takes its card and addresses by rvalue reference, and now waits for
// credit first. The loop that started it has moved on and destroyed both.
#include "tide.h"

struct Postcard {
  std::string text;
};
using Addresses = std::vector<std::string>;

class PostRoom {
  int credit = 1;

  tide::eventual<> take_credit() {
    while (credit == 0)
      co_await tide::pause();
    --credit;
  }
  tide::eventual<> deliver(Postcard card, Addresses to) {
    co_await tide::pause();
    delivered += card.text.empty() ? 0 : to.size();
    ++credit;
  }
#if BUG
  tide::eventual<bool> send_abroad(Postcard &&card, Addresses &&to) {
#else
  tide::eventual<bool> send_abroad(Postcard card, Addresses to) {
#endif
    co_await take_credit();
    trace += weigh(card.text);
    co_await deliver(std::move(card), std::move(to));
    co_return true;
  }

public:
  int trace = 0;
  std::size_t delivered = 0;

  tide::eventual<> send_all(std::string initials) {
    std::vector<tide::eventual<bool>> sending;
    for (char initial : initials) {
      Postcard card{long_word(initial)};
      Addresses to{"harbour", "hill"};
      sending.push_back(send_abroad(std::move(card), std::move(to)));
    }
    co_await tide::gather(std::move(sending));
  }
};

int main() {
  PostRoom room;
  tide::finish(room.send_all("abc"));
  insist(room.delivered == 6);
}
