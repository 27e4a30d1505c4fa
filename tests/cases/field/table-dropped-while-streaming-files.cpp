// A streaming handler looks up a table and keeps the reference while it takes a snapshot.
// It does not register as a user of the table, so a drop frees the table under it.
#include "tide.h"
#include <map>
#include <stdexcept>

struct table {
  std::string name = long_word();
  std::vector<std::string> files{"a", "b"};
  tide::turnstile streams;
};

class database {
  std::map<int, std::shared_ptr<table>> tables;

public:
  void create(int id) { tables[id] = std::make_shared<table>(); }
  table &find(int id) {
    auto it = tables.find(id);
    if (it == tables.end())
      throw std::out_of_range("no such table");
    return *it->second;
  }
  tide::eventual<> drop(int id) {
    auto victim = tables.at(id);
    tables.erase(id);
    co_await victim->streams.shut();
  }
};

tide::eventual<int> send_file(std::string) {
  co_await tide::pause();
  co_return 1;
}

tide::eventual<int> stream_files(database &db, int id) {
  table &source = db.find(id); // expect: unstable-borrow
#if !BUG
  auto in_progress = source.streams.try_enter();
#endif
  co_await tide::pause(2);
  std::vector<std::string> snapshot = source.files; // expect: unstable-borrow
  int sent = 0;
  for (auto &file : snapshot)
    sent += co_await send_file(file);
  co_return sent;
}

int main() {
  database db;
  db.create(1);
  auto streaming = stream_files(db, 1);
  tide::finish(db.drop(1));
  insist(streaming.take() == 2);
}
