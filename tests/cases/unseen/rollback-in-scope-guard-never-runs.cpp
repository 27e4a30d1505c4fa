// A transfer rolls back from a scope guard, casting away the result of the rollback.
// The rollback is a lazy task, so it never runs and the transaction stays open.
#include "loom.h"
#include <string>
#include <vector>

class SqlSession {
public:
  explicit SqlSession(loom::executor &io) : io_(io) {}
  loom::lazy<> begin() { return send("BEGIN"); }
  loom::lazy<> commit() { return send("COMMIT"); }
  loom::lazy<> rollback() { return send("ROLLBACK"); }

  loom::lazy<bool> debit(int amount) {
    co_await send("UPDATE accounts");
    co_return amount <= 100;
  }

  std::vector<std::string> statements;

private:
  loom::lazy<> send(std::string sql) {
    co_await loom::move_to{io_};
    statements.push_back(std::move(sql));
  }
  loom::executor &io_;
};

loom::lazy<> transfer(SqlSession &session, int amount) {
  co_await session.begin();
#if BUG
  bool committed = false;
  loom::at_exit undo{[&] {
    if (!committed)
      (void)session.rollback(); // expect: unawaited-task
  }};
  if (!co_await session.debit(amount))
    co_return;
  co_await session.commit();
  committed = true;
#else
  if (co_await session.debit(amount))
    co_await session.commit();
  else
    co_await session.rollback();
#endif
}

int main() {
  loom::event_queue io;
  SqlSession session(io);
  loom::launch(io, transfer(session, 500));
  io.pump();
  insist(session.statements.back() == "ROLLBACK");
}
