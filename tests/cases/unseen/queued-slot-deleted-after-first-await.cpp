// A queued call wraps its functor in a heap slot and deletes the slot after calling it.
// The functor is a coroutine lambda that goes on using its captures.
#include "mini_coro.h"
#include <map>
#include <memory>

struct Slot {
  virtual void call() = 0;
  virtual ~Slot() = default;
};

template <typename F> struct FunctorSlot final : Slot {
  F functor;
  explicit FunctorSlot(F f) : functor(std::move(f)) {}
  void call() override { functor(); }
};

class Application {
public:
  template <typename F> void invoke_later(F functor) {
    queued_.push_back(std::make_unique<FunctorSlot<F>>(std::move(functor)));
  }
  void exec() {
    for (auto &slot : std::exchange(queued_, {}))
      slot->call();
    run_all();
  }

private:
  std::vector<std::unique_ptr<Slot>> queued_;
};

struct Importer {
  std::map<std::string, int> rows;
  Future<int> query(int limit) {
    co_await yield();
    co_return limit;
  }

  void schedule(Application &app, std::string table) {
#if BUG
    app.invoke_later([this, table]() -> Future<> {
      int fetched = co_await query(20);
      rows[table] += fetched;
    });
#else
    app.invoke_later([this, table] { return import_rows(table); });
#endif
  }
#if !BUG
  Future<> import_rows(std::string table) {
    int fetched = co_await query(20);
    rows[table] += fetched;
  }
#endif
};

int main() {
  Application app;
  Importer importer;
  importer.schedule(app, "contacts");
  app.exec();
  check(importer.rows["contacts"] == 20);
}
