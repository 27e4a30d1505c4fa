// An event source builds its arguments on the stack and passes them to handlers by reference.
// One handler is a coroutine that reads them after it has moved to the interface's queue.
#include "loom.h"
#include <vector>

loom::event_queue ui;
struct TitleChanged {
  int pane;
  std::string title;
};

template <typename Args> class Event {
  std::vector<std::function<void(const Args &)>> handlers;

public:
  template <typename O, typename M> void add(O *object, M method) {
    handlers.push_back([object, method](const Args &a) { (object->*method)(a); }); // expect: dangling-argument
  }
  void operator()(const Args &a) const {
    for (auto &h : handlers)
      h(a);
  }
};

struct Parser {
  Event<TitleChanged> title_changed;
  void escape_sequence(std::string_view payload) {
    TitleChanged args{1, std::string(payload)};
    title_changed(args);
  }
};

struct Frame {
  std::string caption;
  explicit Frame(Parser &parser) { parser.title_changed.add(this, &Frame::on_title); }
#if BUG
  loom::stray on_title(const TitleChanged &args) { // expect: dangling-argument
#else
  loom::stray on_title(TitleChanged args) {
#endif
    co_await loom::move_to{ui};
    caption = args.title; // expect: dangling-argument
  }
};

int main() {
  Parser parser;
  Frame frame(parser);
  parser.escape_sequence(long_word());
  ui.pump();
  insist(frame.caption == long_word());
}
