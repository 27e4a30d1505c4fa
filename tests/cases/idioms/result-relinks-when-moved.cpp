// A result that points at itself is mended by its own move, and by no other.
#include "loom.h"
struct Ring {
  Ring *next = this;
  Ring() = default;
  Ring(Ring &&) : next(this) {}
};
loom::lazy<Ring> ring() {
  Ring made;
  co_return std::move(made);
}
struct Cursor {
  char text[8] = {};
  char *at = nullptr;
};
loom::lazy<Cursor> cursor() {
  Cursor made;
  made.at = made.text;
  co_return made; // expect: escaping-borrow
}
