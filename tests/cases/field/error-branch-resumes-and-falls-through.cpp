// An awaiter adapts a callback-based HTTP client. On an error its callback
// resumes the coroutine, and then, for want of a return, goes on to the success
// path and resumes it again.
#include "loom.h"
#include <stdexcept>

loom::event_queue network;

struct HttpClient {
  using Done = std::function<void(int error, std::string body)>;
  void get(std::string path, Done done) {
    network.submit([path = std::move(path), done = std::move(done)] {
      if (path == "/gone")
        done(404, "");
      else
        done(0, long_word());
    });
  }
};

class Get {
  HttpClient &client;
  std::string path, body;
  std::exception_ptr failure;

public:
  Get(HttpClient &c, std::string target) : client(c), path(std::move(target)) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    client.get(path, [this, h](int error, std::string text) {
      if (error) {
        failure = std::make_exception_ptr(std::runtime_error("request failed"));
        h.resume(); // expect: double-resume
#if !BUG
        return;
#endif
      }
      body = std::move(text);
      h.resume(); // expect: double-resume
    });
  }
  std::string await_resume() {
    if (failure)
      std::rethrow_exception(failure);
    return std::move(body);
  }
};

loom::stray probe(HttpClient &client, std::string path, int &healthy) {
  try {
    std::string body = co_await Get(client, std::move(path));
    healthy += !body.empty();
  } catch (const std::runtime_error &) {
  }
}

int main() {
  HttpClient client;
  int healthy = 0;
  probe(client, "/status", healthy);
  probe(client, "/gone", healthy);
  network.pump();
  insist(healthy == 1);
}
