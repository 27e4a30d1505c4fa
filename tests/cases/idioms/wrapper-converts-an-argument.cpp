// A std::function makes, or ends, what its target takes by reference.
#include "loom.h"
#include <map>
#include <string_view>
#include <vector>
using loom::lazy;
using std::string;
loom::event_queue io;

std::function<lazy<>(int)> by_number = [](const int &count) -> lazy<> { // expect: dangling-argument
  insist(count);
  co_return;
};
std::function<lazy<>(long)> generic = [](auto &&count) -> lazy<> { // expect: dangling-argument
  insist(count);
  co_return;
};
lazy<> load(const string &kind, int) { // expect: dangling-argument
  insist(kind[0]);
  co_return;
}
std::function<lazy<>(const char *, int)> converting = load;
std::function<lazy<>(short)> copying = [](long count) -> lazy<> {
  insist(count);
  co_return;
};

// The caller makes an argument that has a destructor, and so decides on its end.
std::function<lazy<>(string)> by_text = [](const string &text) -> lazy<> {
  insist(text[0]);
  co_return;
};
lazy<> await_at_once() { co_await by_text(long_word('a')); }
lazy<> await_later() {
  lazy<> later = by_text(long_word('a')); // expect: dangling-argument
  co_await later;
}

std::function<lazy<>(const string &, char)> viewing = [](std::string_view text, char) -> lazy<> {
  insist(text[0]);
  co_return;
};
lazy<> view_kept(const string &text) { return viewing(text, ' '); }
lazy<> view_temporary() { return viewing(long_word('a'), ' '); } // expect: dangling-argument

struct Event {
  const char *name;
};
std::function<lazy<>(const Event &)> by_event = [](Event event) -> lazy<> {
  insist(*event.name);
  co_return;
};
lazy<> name_kept() { return by_event(Event{"ping"}); }
lazy<> name_local() {
  string name = long_word('a');
  return by_event(Event{name.c_str()}); // expect: dangling-argument
}

struct Reader {
  loom::stray on_data(const std::vector<int> &data) {
    co_await loom::move_to{io};
    insist(data[0]);
  }
  std::function<void(std::vector<int>)> handler =
      std::bind(&Reader::on_data, this, std::placeholders::_1);
  void receive() { handler({1}); } // expect: dangling-argument
};

struct Users {
  lazy<> insert(const string &name) const { // expect: dangling-argument
    insist(name[0]);
    co_return;
  }
} users;
std::function<lazy<>(char *)> inserting = std::bind_front(&Users::insert, &users);

const std::map<int, std::function<lazy<>(float)>> table{
    {1, [](const double &level) -> lazy<> { // expect: dangling-argument
       insist(level > 0);
       co_return;
     }}};
