// A cache keeps, in each entry, that entry's place in another of its containers.
#include "loom.h"
#include <list>
#include <map>
extern loom::executor &pool;
struct Cache {
  struct Entry {
    std::list<int>::iterator age;
  };
  std::map<int, Entry> entries;
  std::list<int> ages;
  int oldest = 0;
  void add(int key) { entries[key].age = ages.insert(ages.end(), key); }
  loom::stray touch(int key) {
    co_await loom::move_to{pool};
    if (auto found = entries.find(key); found != entries.end())
      oldest = *found->second.age;
  }
  loom::stray evict(int key) {
    co_await loom::move_to{pool};
    ages.remove(key);
    entries.erase(key);
  }
};
struct Parser {
  std::map<int, int> headers;
  std::map<int, int>::iterator last;
  void add(int key) { last = headers.insert({key, 0}).first; }
  loom::lazy<> next() {
    co_await loom::move_to{pool};
    ++last->second;
    headers.erase(0);
    add(1);
  }
};
loom::lazy<> parses() {
  Parser parser;
  parser.add(0);
  for (;;)
    co_await parser.next();
}
void both(loom::event_queue &loop) {
  Cache cache;
  cache.add(1);
  cache.touch(1);
  cache.evict(1);
  loop.pump();
}
