// A presenter checks its delegate, keeps the pointer and waits for screen coordinates.
// The view detaches and frees the delegate during the wait.
#include "mini_coro.h"
#include <functional>
#include <memory>

struct Delegate {
  int shown_at = -1;
  void present(int origin, std::function<void(bool)> done) {
    shown_at = origin;
    done(true);
  }
};

struct FromCallback : std::suspend_always {
  std::function<void(std::function<void(bool)>)> begin;
  bool result = false;
  void await_suspend(std::coroutine_handle<> h) {
    begin([this, h](bool value) {
      result = value;
      Yield{}.await_suspend(h);
    });
  }
  bool await_resume() const { return result; }
};

class Presenter {
public:
  void set_delegate(Delegate *delegate) { delegate_ = delegate; }

  Task<bool> enter() {
    Delegate *delegate = delegate_;
    if (!delegate)
      co_return false;
    int origin = co_await screen_origin();
#if !BUG
    delegate = delegate_;
    if (!delegate)
      co_return false;
#endif
    co_return co_await FromCallback{{}, [=](auto done) { delegate->present(origin, done); }};
  }

private:
  Task<int> screen_origin() {
    co_await yield();
    co_return 40;
  }
  Delegate *delegate_ = nullptr;
};

struct View {
  Presenter presenter;
  std::unique_ptr<Delegate> delegate = std::make_unique<Delegate>();
  View() { presenter.set_delegate(delegate.get()); }
  void detach() {
    presenter.set_delegate(nullptr);
    delegate.reset();
  }
};

int main() {
  View view;
  auto entering = start(view.presenter.enter());
  view.detach();
  check(!sync_wait(std::move(entering)));
}
