// A database client runs queries on its current connection.
// A failover notice replaces that connection while a query is waiting for its rows.
#include "tide.h"
#include <string>

class Connection {
public:
  explicit Connection(std::string host) : host_(std::move(host)) {}

  tide::eventual<int> execute(std::string sql) {
    int serial = ++sent_;
    co_await tide::pause(3);
    acknowledged_ = serial; // expect: escaping-borrow
    co_return static_cast<int>(sql.size());
  }

private:
  std::string host_;
  int sent_ = 0;
  int acknowledged_ = 0;
};

class Database {
public:
  explicit Database(std::string host) { connect(std::move(host)); }

  tide::eventual<int> count(std::string table) {
    std::string sql = "SELECT count(*) FROM " + table;
#if BUG
    int rows = co_await connection_->execute(sql); // expect: escaping-borrow
#else
    std::shared_ptr<Connection> pinned = connection_;
    int rows = co_await pinned->execute(sql);
#endif
    co_return rows;
  }

  void on_failover(std::string primary) {
    ++failovers;
    connect(std::move(primary));
  }

  int failovers = 0;

private:
  void connect(std::string host) { connection_ = std::make_shared<Connection>(std::move(host)); }
  std::shared_ptr<Connection> connection_;
};

int main() {
  Database database("primary");
  auto rows = database.count("orders");
  tide::soon([&] { database.on_failover("standby"); });
  insist(tide::finish(std::move(rows)) == 27);
  insist(database.failovers == 1);
}
