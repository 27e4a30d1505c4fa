// A request executes a prepared statement through a plain pointer from the cache. A change of
// schema clears the cache while the statement waits for its replicas.
#include "tide.h"
#include <map>

template <typename T> class light_ptr {
  struct box {
    long uses;
    T value;
  } *b = nullptr;

public:
  light_ptr() = default;
  template <typename... A> static light_ptr make(A &&...a) {
    light_ptr p;
    p.b = new box{1, T(std::forward<A>(a)...)};
    return p;
  }
  light_ptr(const light_ptr &o) : b(o.b) {
    if (b)
      ++b->uses;
  }
  light_ptr &operator=(light_ptr o) {
    std::swap(b, o.b);
    return *this;
  }
  ~light_ptr() {
    if (b && --b->uses == 0)
      delete b;
  }
  T *get() const { return b ? &b->value : nullptr; }
  T *operator->() const { return get(); }
  explicit operator bool() const { return b; }
};

class Statement {
  std::string columns;

public:
  explicit Statement(std::string c) : columns(std::move(c)) {}
  tide::eventual<int> execute(int key) const {
    co_await tide::pause(3);
    co_return key + weigh(columns); // expect: dangling-argument unstable-borrow
  }
};

struct SchemaListener {
  virtual void table_altered() = 0;
};
class Processor final : public SchemaListener {
  std::map<int, light_ptr<Statement>> prepared;
  light_ptr<Statement> lookup(int id) {
    auto it = prepared.find(id);
    return it == prepared.end() ? light_ptr<Statement>() : it->second;
  }

public:
  void prepare(int id) { prepared[id] = light_ptr<Statement>::make(long_word()); }
  void table_altered() override { prepared.clear(); } // expect: dangling-argument unstable-borrow
  tide::eventual<int> run(int id, int key) {
#if BUG
    const Statement *statement = lookup(id).get();
#else
    auto statement = lookup(id);
#endif
    if (!statement)
      co_return -1;
    co_return co_await statement->execute(key); // expect: dangling-argument unstable-borrow
  }
};

void announce(SchemaListener &listener) {
  tide::soon([&listener] { listener.table_altered(); });
}

int main() {
  Processor processor;
  processor.prepare(1);
  auto reply = processor.run(1, 5);
  announce(processor);
  insist(tide::finish(std::move(reply)) > 0);
}
