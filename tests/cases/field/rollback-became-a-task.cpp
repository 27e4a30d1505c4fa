// A transaction's rollback became a lazy task when the driver went asynchronous. One error path
// still calls it like a plain function, through a helper, so the row lock is never given back.
#define LOOM_MUST_USE
#include "loom.h"

loom::event_queue io;
struct Driver {
  virtual loom::lazy<bool> send(std::string sql) = 0;
  virtual ~Driver() = default;
};
struct Postgres final : Driver {
  bool in_transaction = false;
  loom::lazy<bool> send(std::string sql) override {
    co_await loom::move_to{io};
    if (sql == "begin")
      in_transaction = true;
    if (sql == "commit" || sql == "rollback")
      in_transaction = false;
    co_return sql != "debit";
  }
};

class Transaction {
  Driver &driver;

public:
  explicit Transaction(Driver &d) : driver(d) {}
  auto begin() { return driver.send("begin"); }
  auto exec(std::string sql) { return driver.send(std::move(sql)); }
  auto commit() { return driver.send("commit"); }
  auto rollback() { return driver.send("rollback"); }
};

loom::lazy<> transfer(Driver &driver) {
  Transaction tx(driver);
  co_await tx.begin();
  if (!co_await tx.exec("debit")) {
#if BUG
    tx.rollback(); // expect: unawaited-task
#else
    co_await tx.rollback();
#endif
    co_return;
  }
  co_await tx.exec("credit");
  co_await tx.commit();
}

int main() {
  Postgres db;
  loom::launch(io, transfer(db));
  io.pump();
  insist(!db.in_transaction);
}
