// An argument that lies in an element ends when the coroutine erases that. Only the later uses count.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
struct Table { std::string name; };
struct Keyspace {
  std::map<std::string, Table> tables;
  std::deque<int> pending;
  Lazy detach(const std::string &name) { co_await Turn(loop); touch(name); tables.erase(name); }
  Lazy drop(const std::string &name) { co_await detach(name); co_await Turn(loop); touch(name); }
  Lazy drop_at_once(const std::string &name) { tables.erase(name); co_await Turn(loop); touch(name); }
  Lazy drop_last(const std::string &name) { pending.pop_front(); co_await Turn(loop); touch(name); co_await detach(name); }
  Lazy drop_copy(std::string name) { co_await detach(name); touch(name); }

  Lazy through_a_child() { co_await drop(tables.begin()->second.name); } // expect: unstable-borrow
  Lazy by_itself() { co_await drop_at_once(tables.begin()->first); } // expect: unstable-borrow
  Lazy uses_first() { co_await drop_last(tables.begin()->first); }
  Lazy copies() { co_await drop_copy(tables.begin()->first); }
  Lazy lends_a_local() { std::string name = word(); co_await drop(name); }
};
