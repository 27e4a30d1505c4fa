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
struct Small {
  char inside[8];
  char *at = inside;
  Small() = default;
  Small(Small &&other) { at = other.at == other.inside ? inside : other.at; }
};
struct Both {
  Small left, right;
};
loom::lazy<Both> both() {
  Small left, right;
  co_return Both{std::move(left), std::move(right)};
}
struct Link {
  void *owner;
  int size;
};
struct Chain {
  Link *first;
  Chain(Chain &&other) : first(other.first) { other.first->owner = this; }
};
loom::lazy<> append(Chain entry) { co_return; }
loom::lazy<> forward(Chain entry) { co_await append(std::move(entry)); }
