// The built-in models against real headers, on the examples that Debian ships.
#include "Checks/Lint.h"

namespace awaitlens::test {
namespace {

const std::string ChatServer = "asio/example/cpp20/coroutines/chat_server.cpp";
const std::string EchoServer = "asio/example/cpp20/coroutines/echo_server.cpp";
const std::string HttpServer =
    "beast/example/http/server/awaitable/http_server_awaitable.cpp";

class Libraries : public Lint {
protected:
  /// Lints a copy of an example in which Old is replaced.
  Words plant(const std::string &File, const std::string &Old,
              const std::string &New, const Words &Flags) const {
    std::string Source = read(File);
    EXPECT_TRUE(has(Source, Old));
    write("planted.cpp", Source.replace(Source.find(Old), Old.size(), New));
    return rulesOf(lint({"planted.cpp"}, Flags));
  }

  Words plantInBoost(const std::string &Example, const std::string &Old,
                     const std::string &New) const {
    return plant(boostExample(Example), Old, New,
                 {"-I" + boostExample("beast")});
  }

  const std::string Chained =
      "/usr/share/doc/qcoro-doc/examples/chained/main.cpp";
};

TEST_F(Libraries, BoostsExamplesHaveNoFinding) {
  Words Files;
  for (const std::string &Each :
       {ChatServer, EchoServer, HttpServer,
        std::string("asio/example/cpp20/coroutines/timeout.cpp"),
        std::string("asio/example/cpp20/channels/throttling_proxy.cpp")})
    Files.push_back(boostExample(Each));
  EXPECT_EQ(rulesOf(lint(Files, {"-I" + boostExample("beast")})), Words{});
}

TEST_F(Libraries, ASocketLentToASpawnedCoroutine) {
  EXPECT_EQ(plantInBoost(EchoServer, "echo(tcp::socket socket)",
                         "echo(tcp::socket &&socket)"),
            Words{"dangling-argument"});
}

TEST_F(Libraries, ALambdaCalledBeforeItIsSpawned) {
  EXPECT_EQ(
      plantInBoost(ChatServer, "{ return self->reader(); }",
                   "() -> awaitable<void> { co_await self->reader(); }()"),
      Words{"dangling-capture"});
}

TEST_F(Libraries, AViewOfARequestThatIsReturned) {
  EXPECT_EQ(plantInBoost(HttpServer, "int main(", R"(
net::awaitable<beast::string_view> target_of(tcp_stream &stream) {
  beast::flat_buffer buffer;
  http::request<http::string_body> request;
  co_await http::async_read(stream, buffer, request);
  co_return request.target();
}
int main()"),
            Words{"escaping-borrow"});
}

TEST_F(Libraries, AQueueThatMovesItsMessages) {
  std::string Source = read(boostExample(ChatServer));
  std::string Pop = "write_msgs_.pop_front()";
  write("chat.cpp", Source.replace(Source.find(Pop), Pop.size(),
                                   "write_msgs_.erase(write_msgs_.begin())"));
  EXPECT_EQ(plant(path("chat.cpp"), "std::deque<std::string> write_msgs_",
                  "std::vector<std::string> write_msgs_", {}),
            Words{"unstable-borrow"});
}

TEST_F(Libraries, ABufferOfATemporary) {
  EXPECT_EQ(plantInBoost(EchoServer,
                         "co_await async_write(socket, "
                         "boost::asio::buffer(data, n), use_awaitable);",
                         "auto w = async_write(socket, "
                         "boost::asio::buffer(std::string(data, n)), "
                         "use_awaitable); co_await std::move(w);"),
            Words{"dangling-argument"});
}

TEST_F(Libraries, ALocalLoopRunsAfterTheArgumentHasEnded) {
  EXPECT_EQ(plant(sourcePath("tests/cases/asio-idioms.cpp"),
                  "if (dry_run)\n    return;",
                  "{ std::string brief; "
                  "asio::co_spawn(loop, fill(brief), asio::detached); }",
                  {}),
            Words{"dangling-argument"});
}

TEST_F(Libraries, AsiosWaysOfJoining) {
  std::string File = sourcePath("tests/cases/asio-idioms.cpp");
  EXPECT_EQ(rulesOf(lint({File})), Words{});
  // With -I, Asio's headers are the user's own code.
  std::filesystem::create_directory_symlink("/usr/include/boost",
                                            path("boost"));
  EXPECT_EQ(rulesOf(lint({File}, {"-I."})), Words{});
}

TEST_F(Libraries, AScopeGuardRunsItsClosure) {
  auto RulesWith = [&](const std::string &Guard) {
    write("a.cpp", R"(#include "mini_coro.h"
#include <QScopeGuard>
struct Hub {
  std::string *topic;
  int readers;
  auto leaving() { return qScopeGuard([this] { topic = nullptr; }); }
  Task<> listen() {
    std::string name;
    auto guard = )" + Guard +
                       R"(;
    topic = &name;
    co_await yield();
  }
};)");
    return rulesOf(lint({"a.cpp"}, qtFlags()));
  };
  EXPECT_EQ(RulesWith("qScopeGuard([&] { topic = nullptr; })"), Words{});
  EXPECT_EQ(RulesWith("leaving()"), Words{});
  EXPECT_EQ(RulesWith("qScopeGuard([&] { --readers; })"),
            Words{"escaping-borrow"});
}

TEST_F(Libraries, BoostsScopeExitRunsItsBody) {
  for (std::string Guard :
       {"BOOST_SCOPE_EXIT(this_) { this_->BODY; } BOOST_SCOPE_EXIT_END",
        "BOOST_SCOPE_EXIT_ALL(&) { BODY; };"})
    for (std::string Body : {"topic = nullptr", "readers = 0"}) {
      write("a.cpp", R"(#include "mini_coro.h"
#include <boost/scope_exit.hpp>
struct Hub {
  std::string *topic;
  int readers;
  Task<> listen() {
    std::string name;
    )" + Guard + R"(
    topic = &name;
    co_await yield();
  }
};)");
      EXPECT_EQ(rulesOf(lint({"a.cpp"}, {"-DBODY=" + Body})),
                Body == "readers = 0" ? Words{"escaping-borrow"} : Words{})
          << Guard;
    }
}

TEST_F(Libraries, QCoro) {
  EXPECT_EQ(rulesOf(lint({Chained}, qtFlags())), Words{});
  std::string Coroutine =
      R"(QCoro::Task<> show(QTimer &timer, const QString &text) {
  co_await timer;
  std::cout << text.toStdString();
}
)";
  EXPECT_EQ(
      plant(Chained, "int main(",
            Coroutine + "void f(QTimer &t) { show(t, \"x\"); }\nint main(",
            qtFlags()),
      Words{"dangling-argument"});
  EXPECT_EQ(plant(Chained, "int main(",
                  Coroutine + "void f(QTimer &t) { QCoro::waitFor(show(t, "
                              "\"x\")); }\nint main(",
                  qtFlags()),
            Words{});
}

} // namespace
} // namespace awaitlens::test
