// A struct is passed by value, and the coroutine needs only one of its pointers.
#include "kit.h"
using namespace kit;
struct Request { const std::string *header, *body; };
Detached send(Handles &on, Request request) { touch(*request.header); co_await Turn(on); touch(*request.body); }
void short_header(Handles &on) {
  std::string body = word();
  { std::string header = word(); send(on, {&header, &body}); }
  on.run();
}
void short_body(Handles &on) {
  std::string header = word();
  { std::string body = word(); send(on, {&header, &body}); } // expect: dangling-argument
  on.run();
}
void forward(Handles &on, const Request &request) { send(on, request); }
void short_forwarded_header(Handles &on) {
  std::string body = word();
  { std::string header = word(); forward(on, {&header, &body}); }
  on.run();
}
void short_forwarded_body(Handles &on) {
  std::string header = word();
  { std::string body = word(); forward(on, {&header, &body}); } // expect: dangling-argument
  on.run();
}
