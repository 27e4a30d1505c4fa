#include "Html/RemoveSource.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

/// An identifier, perhaps qualified, as opposed to an expression or a literal.
bool isName(llvm::StringRef Text) {
  return !Text.empty() && !llvm::isDigit(Text.front()) &&
         llvm::all_of(Text, [](char Letter) {
           return llvm::isAlnum(Letter) || Letter == '_' || Letter == ':' ||
                  !llvm::isASCII(Letter);
         });
}

/// Messages quote code between apostrophes. Code may hold apostrophes too, so
/// all from the first quoted expression to the last apostrophe goes.
void removeQuotedCode(std::string &Message) {
  llvm::StringRef Text = Message;
  size_t Open = Text.find('\'');
  size_t Last = Text.rfind('\'');
  while (Open < Last) {
    bool IsPossessive = Open > 0 && llvm::isAlnum(Text[Open - 1]);
    size_t Close = IsPossessive ? Open : Text.find('\'', Open + 1);
    if (!IsPossessive && !isName(Text.slice(Open + 1, Close))) {
      Message.replace(Open + 1, Last - Open - 1, "...");
      return;
    }
    Open = Text.find('\'', Close + 1);
  }
}

void removeFromFinding(Finding &Found) {
  if (!isName(Found.Subject))
    Found.Subject = "...";
  removeQuotedCode(Found.Message);
  removeQuotedCode(Found.Advice);
  for (Note &Step : Found.Notes)
    removeQuotedCode(Step.Message);
}

void removeFromCoroutine(Coroutine &Coro) {
  for (Variable &Var : Coro.Variables)
    if (!Var.Name.empty() && !isName(Var.Name))
      Var.Name = "at " + std::to_string(Var.Where.Line) + ":" +
                 std::to_string(Var.Where.Column);
  for (State &Suspension : Coro.States)
    Suspension.Awaited.clear();
  if (Coro.Layout)
    for (Slot &Place : Coro.Layout->Slots)
      for (StoreReason &Reason : Place.Reasons)
        Reason.Text.clear();
  for (Coroutine &Variant : Coro.Variants)
    removeFromCoroutine(Variant);
}

/// The compiler prints each line of code behind a gutter, as in "  12 | ".
std::string withoutSnippets(llvm::StringRef Diagnostics) {
  std::vector<llvm::StringRef> Kept;
  for (llvm::StringRef Line : llvm::split(Diagnostics, '\n'))
    if (!Line.ltrim(" 0123456789").starts_with('|'))
      Kept.push_back(Line);
  return llvm::join(Kept, "\n");
}

} // namespace

void removeSource(Result &Analysed) {
  for (Unit &Each : Analysed.Units)
    if (Each.Error)
      Each.Error = withoutSnippets(*Each.Error);
  llvm::for_each(Analysed.Coroutines, removeFromCoroutine);
  llvm::for_each(Analysed.Findings, removeFromFinding);
}

void removeSource(Comparison &Changes) {
  for (FrameChange &Change : Changes.Frames)
    for (VariableChange &Var : Change.Variables)
      if (!isName(Var.Name))
        Var.Name = "unnamed data";
  llvm::for_each(Changes.NewFindings, removeFromFinding);
}

} // namespace awaitlens
