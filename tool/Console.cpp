#include "Console.h"

#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

namespace awaitlens {

static constexpr llvm::StringLiteral Program = "awaitlens";

/// That nobody reads the standard error is no reason to fail.
static void say(llvm::function_ref<void(llvm::raw_ostream &)> Write) {
  auto *OnBrokenPipe = std::signal(SIGPIPE, SIG_IGN);
  Write(llvm::errs());
  llvm::errs().clear_error();
  std::signal(SIGPIPE, OnBrokenPipe);
}

static void finish(llvm::raw_ostream &OS, const llvm::Twine &Message) {
  std::string Text = Message.str();
  for (llvm::StringRef Line : llvm::split(Text, '\n'))
    OS << printable(Line) << '\n';
}

void printLine(const llvm::Twine &Message) {
  say([&](auto &OS) { finish(OS, Message); });
}

void printError(const llvm::Twine &Message) {
  say([&](auto &OS) { finish(llvm::WithColor::error(OS, Program), Message); });
}

void printWarning(const llvm::Twine &Message) {
  say([&](auto &OS) {
    finish(llvm::WithColor::warning(OS, Program), Message);
  });
}

void printNote(const llvm::Twine &Message) {
  say([&](auto &OS) { finish(llvm::WithColor::note(OS, Program), Message); });
}

void printProgress(size_t Done, size_t Total) {
  if (!llvm::errs().is_displayed())
    return;
  std::string Line =
      "analysed " + std::to_string(Done) + " of " + countOf(Total, "unit");
  if (Done == Total)
    Line.assign(Line.size(), ' ');
  say([&](auto &OS) { OS << Line + '\r'; });
}

} // namespace awaitlens
