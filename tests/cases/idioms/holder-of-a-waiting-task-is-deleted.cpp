// A task that ends with its deleted holder leaves its handle behind.
#include "loom.h"
using loom::lazy;
loom::event_queue io;
lazy<> hop() { co_await loom::move_to{io}; }
struct Popup {
  lazy<> fade;
  void show() {
    fade = hop(); // expect: resume-after-destroy
    fade.kick();
  }
};
struct Toast {
  lazy<> fade;
  void show() {
    fade = hop();
    fade.kick();
  }
};
struct Window {
  Popup *popup = nullptr;
  Toast *toast = nullptr;
  void open() {
    popup = new Popup;
    popup->show();
    toast = new Toast;
    toast->show();
  }
  void close() { delete popup; }
};
void listen(Window &window) {
  io.submit([&] { window.open(); });
  io.submit([&] { window.close(); });
}
