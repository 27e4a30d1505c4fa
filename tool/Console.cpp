#include "Console.h"

#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace awaitlens {

static constexpr llvm::StringLiteral Program = "awaitlens";

static void finish(llvm::raw_ostream &OS, const llvm::Twine &Message) {
  std::string Text = Message.str();
  for (llvm::StringRef Line : llvm::split(Text, '\n'))
    OS << printable(Line) << '\n';
}

void printError(const llvm::Twine &Message) {
  finish(llvm::WithColor::error(llvm::errs(), Program), Message);
}

void printWarning(const llvm::Twine &Message) {
  finish(llvm::WithColor::warning(llvm::errs(), Program), Message);
}

void printNote(const llvm::Twine &Message) {
  finish(llvm::WithColor::note(llvm::errs(), Program), Message);
}

void printProgress(size_t Done, size_t Total) {
  if (!llvm::errs().is_displayed())
    return;
  std::string Line =
      "analysed " + std::to_string(Done) + " of " + countOf(Total, "unit");
  if (Done == Total)
    Line.assign(Line.size(), ' ');
  llvm::errs() << Line + '\r';
}

} // namespace awaitlens
