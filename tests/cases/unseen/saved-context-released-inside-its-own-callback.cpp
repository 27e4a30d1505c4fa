// A coroutine saves its calling context in a local and later awaits it to get back there.
// The resumed coroutine drops that local while the context's callback is still on the stack.
#include "loom.h"
#include <memory>

struct context_object {
  int depth = 0;
  void call_inside(void (*callback)(void *), void *data) {
    ++depth;
    callback(data);
    --depth; // expect: awaiter-use-after-handoff
  }
};
using context_ptr = std::shared_ptr<context_object>;

inline void resume_callback(void *address) { std::coroutine_handle<>::from_address(address).resume(); }

inline void resume_in(const context_ptr &context, std::coroutine_handle<> h) {
  context->call_inside(resume_callback, h.address()); // expect: awaiter-use-after-handoff
}

class saved_context {
  context_ptr context = std::make_shared<context_object>();

public:
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) const {
#if BUG
    resume_in(context, h); // expect: awaiter-use-after-handoff
#else
    context_ptr kept = context;
    resume_in(kept, h);
#endif
  }
  void await_resume() const {}
};

struct toast {
  bool visible = false;
  loom::stray flash(loom::executor &timers) {
    visible = true;
    {
      saved_context home;
      co_await loom::move_to{timers};
      co_await home;
    }
    visible = false;
  }
};

int main() {
  loom::event_queue timers;
  toast notice;
  notice.flash(timers);
  timers.pump();
  insist(!notice.visible);
}
