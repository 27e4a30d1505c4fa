// The object keeps itself alive through a count that it holds itself.
#include "reactor.h"
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
using namespace rx;

struct Session : boost::intrusive_ref_counter<Session> {
  std::string name = text();
  Fire run(Reactor &r) {
#if !BUG
    boost::intrusive_ptr<Session> self(this);
#endif
    co_await r.tick();
    read(name);
  }
};
void accept(Reactor &r) {
  boost::intrusive_ptr<Session> session(new Session);
  session->run(r); // expect: dangling-argument
}
int main() {
  Reactor r;
  accept(r);
  r.spin();
}
