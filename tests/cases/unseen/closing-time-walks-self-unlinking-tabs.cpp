// Open bar tabs link themselves into a list, and unlink when destroyed.
// Closing time settles them in an async loop, and settling destroys a tab.
#include "tide.h"
#include <map>

struct Link {
  Link *prev = this, *next = this;
  void join(Link &head) {
    prev = head.prev;
    next = &head;
    prev->next = head.prev = this;
  }
  ~Link() {
    prev->next = next;
    next->prev = prev;
  }
};

struct Tab : Link {
  int seat = 0;
};

struct OpenTabs {
  Link head;
  struct iterator {
    Link *at;
    Tab &operator*() const { return static_cast<Tab &>(*at); }
    void operator++() { at = at->next; }
    bool operator==(const iterator &) const = default;
  };
  iterator begin() { return {head.next}; }
  iterator end() { return {&head}; }
};

template <typename Range, typename F>
tide::eventual<> one_by_one(Range &range, F step) {
  for (auto &item : range)
    co_await step(item);
}

struct Bar {
  OpenTabs open;
  std::map<int, Tab> tabs;

  void seat(int number) {
    Tab &tab = tabs[number];
    tab.seat = number;
    tab.join(open.head);
  }
  tide::eventual<> settle(int number) {
    co_await tide::pause();
    tabs.erase(number);
  }
  tide::eventual<> close() {
#if BUG
    co_await one_by_one(open, [this](Tab &tab) { return settle(tab.seat); });
#else
    std::vector<int> seats;
    for (Tab &tab : open)
      seats.push_back(tab.seat);
    co_await one_by_one(seats, [this](int number) { return settle(number); });
#endif
  }
};

int main() {
  Bar bar;
  bar.seat(1);
  bar.seat(2);
  tide::finish(bar.close());
  insist(bar.tabs.empty());
}
