// A game runs one script per state, and switching state replaces the script.
// The loading script asks for the switch itself, destroying its own running frame.
#include "loom.h"
#include <string>
#include <vector>

class Game {
public:
  enum class State { loading, playing };
  explicit Game(loom::executor &frames) : frames_(frames) {}

  void enter(State state) {
    script_ = state == State::loading ? load_level() : play(); // expect: destroy-while-running
    script_.kick();
  }

  std::vector<std::string> journal;

private:
  void on_assets_ready() {
#if BUG
    enter(State::playing); // expect: destroy-while-running
#else
    frames_.submit([this] { enter(State::playing); });
#endif
  }

  loom::lazy<> load_level() {
    int assets = 0;
    while (assets < 3) {
      co_await loom::move_to{frames_};
      ++assets;
    }
    on_assets_ready(); // expect: destroy-while-running
    journal.push_back("loaded " + std::to_string(assets));
  }

  loom::lazy<> play() {
    co_await loom::move_to{frames_};
    journal.push_back("playing");
  }

  loom::executor &frames_;
  loom::lazy<> script_;
};

int main() {
  loom::event_queue frames;
  Game game(frames);
  game.enter(Game::State::loading);
  frames.pump();
  insist(game.journal == std::vector<std::string>{"loaded 3", "playing"});
}
