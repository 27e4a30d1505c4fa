// A search hands a temporary view of the board to a type-erased move generator.
// The generator starts on the next line, after the temporary has been destroyed.
#include "mini_coro.h"
#include <functional>

class Position {
public:
  explicit Position(const std::vector<int> &cells) : cells_(&cells) {}
  int size() const { return cells_->size(); }
  bool open(int index) const { return (*cells_)[index] == 0; }

private:
  const std::vector<int> *cells_;
};

struct Board {
  std::vector<int> cells;
  Position position() const { return Position(cells); }
};

using MovePicker = std::function<Generator<int>(const Position &)>;

static MovePicker left_to_right() {
  return [](const Position &position) -> Generator<int> {
    for (int i = 0; i < position.size(); ++i)
      if (position.open(i))
        co_yield i;
  };
}

static int count_leaves(Board &board, const MovePicker &picker) {
#if BUG
  auto moves = picker(board.position());
#else
  Position position = board.position();
  auto moves = picker(position);
#endif
  int leaves = 0;
  for (auto it = moves.begin(); it != moves.end(); ++it) {
    board.cells[*it] = 1;
    leaves += count_leaves(board, picker);
    board.cells[*it] = 0;
  }
  return leaves ? leaves : 1;
}

int main() {
  Board board{{0, 0, 0}};
  check(count_leaves(board, left_to_right()) == 6);
}
