// A handler builds its response in a per-thread scratch buffer on a worker.
// It moves to another thread halfway, and the worker exits and frees the buffer.
#include "mini_coro.h"

struct Scratch {
  std::string text;
  void line(std::string_view part) {
    text += part;
    text += "\r\n";
  }
};

static Scratch &scratch() {
  thread_local Scratch buffer;
  buffer.text.clear();
  buffer.text.reserve(512);
  return buffer;
}

static Task<std::string> load_body() {
  co_await yield();
  co_return make_text();
}

Task<std::string> render(int status) {
  co_await hop_thread();
  std::string heading = "HTTP/1.1 " + std::to_string(status);
#if BUG
  Scratch &out = scratch(); // expect: thread-local-across-suspend
  out.line(heading);
  std::string body = co_await load_body(); // expect: thread-local-across-suspend
#else
  std::string body = co_await load_body();
  Scratch &out = scratch();
  out.line(heading);
#endif
  out.line(body); // expect: thread-local-across-suspend
  co_return out.text;
}

int main() {
  std::string response = sync_wait(render(200));
  check(response.starts_with("HTTP/1.1 200\r\n"));
  check(response.size() == 80);
}
