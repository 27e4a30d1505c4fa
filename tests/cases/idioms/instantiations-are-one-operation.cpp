// Each request begins by emptying the buffer, whatever its template arguments.
#include "loom.h"
#include <string>
extern loom::event_queue jobs;
void print(const char *);
struct Client {
  std::string body;
  template <typename Address> loom::lazy<> show() {
    const char *text = body.data();
    co_await loom::move_to{jobs};
    print(text);
  }
  template <typename Address> loom::lazy<> request(Address) {
    body.clear();
    co_await show<Address>();
  }
};
void inBackground(Client &client) { loom::launch(jobs, client.request(80)); }
void inForeground() {
  Client client;
  loom::launch(jobs, client.request("host"));
  jobs.pump();
}
