// Uploads a file over a pretend socket. It has one frame that is far larger
// than it needs to be, and one lifetime bug. scripts/demo shows both.
#include "task.h"

#include <cstdio>
#include <string>
#include <string_view>

// Borrows its argument: the caller must keep the text alive until it finishes.
Task send(std::string_view text) {
  co_await Writable{};
  co_return std::fwrite(text.data(), 1, text.size(), stdout);
}

// `header` is not needed after it is printed, but it stays in scope, so the
// frame carries its 4,096 bytes across every later suspension.
Task upload(std::string name, std::string body) {
  char header[4096];
  std::snprintf(header, sizeof header, "PUT /%s", name.c_str());
  std::puts(header);

  long sent = co_await send("Transfer-Encoding: chunked\n\n");

  // A self-borrow: `rest` points into `body`, which is in the same frame. That
  // is safe, because a frame never moves.
  std::string_view rest = body;
  while (!rest.empty()) {
    long written = co_await send(rest.substr(0, 16));
    rest.remove_prefix(written);
    sent += written;
  }
  co_return sent;
}

// The bug: the temporary string dies at the semicolon, before `receipt` starts.
Task confirm(long bytes) {
  Task receipt = send("uploaded " + std::to_string(bytes) + " bytes in all\n");
  co_await Writable{};
  co_return co_await receipt;
}

Task session() {
  long bytes = co_await upload("notes.txt", "Frames are worth looking at.\n");
  co_return co_await confirm(bytes);
}

int main() { return run(session()) > 0 ? 0 : 1; }
