// A pointer that counts the owners of a frame destroys it only as the last.
#include <coroutine>
#include <utility>
template <typename Object> struct Dispose {
  void operator()(Object *object) const { object->dispose(); }
};
template <typename Object> class Counted {
public:
  Counted(Object *object = nullptr) : object(object) { retain(); }
  Counted(const Counted &other) : Counted(other.object) {}
  ~Counted() { release(); }
  void reset(Object *other = nullptr) {
    release();
    object = other;
    retain();
  }
  Object *operator->() const { return object; }

private:
  void retain() {
    if (object)
      ++object->owners;
  }
  void release() {
    if (object && --object->owners == 0)
      Dispose<Object>()(object);
  }
  Object *object;
};
struct Shared {
  struct promise_type {
    int owners = 0;
    Counted<promise_type> self;
    auto handle() {
      return std::coroutine_handle<promise_type>::from_promise(*this);
    }
    void dispose() { handle().destroy(); }
    void start() {
      self.reset(this);
      handle().resume();
    }
    Shared get_return_object() { return {this}; }
    std::suspend_always initial_suspend() { return {}; }
    struct Last : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> own) noexcept {
        Counted<promise_type> last = own.promise().self;
        last->self.reset();
      }
    };
    Last final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  void launch() { promise->start(); }
  Counted<promise_type> promise;
};
Shared work() { co_return; }
void launches() {
  Shared task = work();
  task.launch();
}
