// A helper runs its cached insert statement through a counted pointer held in a member.
// A second insert sees that the cache was invalidated and drops the pointer while the first still runs.
#include "tide.h"

template <typename T> class counted {
  T *object = nullptr;

public:
  counted() = default;
  explicit counted(T *p) : object(p) { ++object->uses; }
  counted(const counted &other) : object(other.object) {
    if (object)
      ++object->uses;
  }
  counted &operator=(counted other) {
    std::swap(object, other.object);
    return *this;
  }
  ~counted() {
    if (object && --object->uses == 0)
      delete object;
  }
  T *operator->() const { return object; }
  explicit operator bool() const { return object; }
};

struct statement {
  int uses = 0;
  virtual tide::eventual<int> execute(int value) = 0;
  virtual ~statement() = default;
};

struct insert_statement final : statement {
  std::string table = long_word();
  tide::eventual<int> execute(int value) override {
    co_await tide::pause(5);
    co_return weigh(table) + value; // expect: unstable-borrow
  }
};

class audit_table {
  counted<statement> insert_stmt;
  bool stale = false;

  tide::eventual<> ensure_prepared() {
    if (insert_stmt && !stale)
      co_return;
    insert_stmt = {};
    co_await tide::pause();
    insert_stmt = counted<statement>(new insert_statement);
    stale = false;
  }

public:
  void schema_changed() { stale = true; }
  tide::eventual<int> insert(int value) {
    co_await ensure_prepared();
#if BUG
    co_return co_await insert_stmt->execute(value); // expect: unstable-borrow
#else
    auto pinned = insert_stmt;
    co_return co_await pinned->execute(value);
#endif
  }
};

tide::eventual<int> traffic(audit_table &audit) {
  co_await audit.insert(0);
  auto first = audit.insert(1);
  audit.schema_changed();
  auto second = audit.insert(2);
  int a = co_await std::move(first);
  co_return co_await std::move(second) - a;
}

int main() {
  audit_table audit;
  insist(tide::finish(traffic(audit)) == 1);
}
