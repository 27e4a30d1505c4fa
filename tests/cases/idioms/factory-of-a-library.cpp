// A library's factory need not keep the names that it is given. A view that is made here does.
#include "kit.h"
#include "files.h"
using namespace kit;
Handles loop;
struct Download {
  std::unique_ptr<File> file;
  std::string_view shown;
  Lazy open() { co_await Turn(loop); std::string name = word(); file = openFile(name); }
  Bitmap parts;
  Lazy load() { co_await Turn(loop); const std::string bytes = word(); parts = Bitmap::read(bytes.data()); }
  Lazy show() { co_await Turn(loop); std::string name = word(); shown = name; } // expect: escaping-borrow
};
