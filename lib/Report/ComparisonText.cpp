#include "Report/ComparisonText.h"

#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

constexpr size_t MostVariables = 5;
/// GitHub refuses a comment of more than 65,536 characters.
constexpr size_t MostRows = 40;
constexpr size_t MostListItems = 20;

/// Sets a user's text apart from ours.
using Quote = std::string (*)(StringRef);

std::string plainText(StringRef Text) { return Text.str(); }

std::string codeSpan(StringRef Text) {
  std::string Fence = "`";
  while (Text.contains(Fence))
    Fence += '`';
  std::string Gap = Fence.size() > 1 ? " " : "";
  return Fence + Gap + printable(Text) + Gap + Fence;
}

/// A table is split into cells before code spans are read.
std::string codeInCell(StringRef Text) {
  return llvm::join(llvm::split(codeSpan(Text), '|'), "\\|");
}

std::string placeOf(const Location &Where) {
  return Where.File + ":" + std::to_string(Where.Line);
}

std::string signedChange(uint64_t Old, uint64_t New) {
  return New == Old  ? "0"
         : New > Old ? "+" + std::to_string(New - Old)
                     : "-" + std::to_string(Old - New);
}

/// The change, the old size and the new size.
std::vector<std::string> figures(const FrameChange &Change) {
  auto Size = [](uint64_t Bytes) {
    return Bytes ? std::to_string(Bytes) : "-";
  };
  return {Change.Kind == ChangeKind::NotAnalysed
              ? "?"
              : signedChange(Change.OldSize, Change.NewSize),
          Size(Change.OldSize), Size(Change.NewSize)};
}

std::string describeVariableChange(const VariableChange &Change, Quote Quoted) {
  std::string Name = Quoted(shortenExpression(Change.Name));
  std::string Amount = " " + signedChange(Change.OldSize, Change.NewSize);
  if (!Change.OldSize)
    return Name + Amount + " (now stored)";
  if (!Change.NewSize)
    return Name + Amount + " (no longer stored)";
  return Name + Amount + " (" + std::to_string(Change.OldSize) + " to " +
         std::to_string(Change.NewSize) + ")";
}

std::vector<std::string> causes(const FrameChange &Change, Quote Quoted) {
  std::vector<std::string> Causes;
  if (Change.Kind == ChangeKind::Added)
    Causes.emplace_back("new coroutine");
  if (Change.Kind == ChangeKind::Removed)
    Causes.emplace_back("removed");
  if (Change.Kind == ChangeKind::NotAnalysed)
    Causes.emplace_back(Change.Id ? "not analysed in the old result"
                                  : "not analysed in the new result");
  if (!Change.Units.empty())
    Causes.push_back(
        "in " + Quoted(Change.Units.front()) +
        (Change.Units.size() > 1
             ? " and " + countOf(Change.Units.size() - 1, "more unit")
             : ""));
  if (Change.Estimated)
    Causes.emplace_back("estimate");
  for (const std::string &Callee : Change.ElisionsLost)
    Causes.push_back("elision lost: " + Quoted(shortenName(Callee)) +
                     " now allocates");
  for (const VariableChange &Each :
       ArrayRef(Change.Variables).take_front(MostVariables))
    Causes.push_back(describeVariableChange(Each, Quoted));
  if (Change.Variables.size() > MostVariables)
    Causes.push_back("and " + countOf(Change.Variables.size() - MostVariables,
                                      "more variable"));
  return Causes;
}

std::string describeLostLaunch(const Launch &Lost, Quote Quoted) {
  const CoroutineCall &Call = Lost.Call;
  return "Elision lost in " + Quoted(shortenName(Lost.Caller)) + " at " +
         Quoted(placeOf(Call.Where)) + ": " + Quoted(shortenName(Call.Name)) +
         " now allocates" +
         (Call.Obstacles.empty()
              ? ""
              : ", because " + describeAllocation(Call.Obstacles));
}

std::string summary(const Comparison &Changes) {
  std::vector<std::string> Parts;
  for (auto [Kind, Verb] : {std::pair{ChangeKind::Grew, " grew"},
                            {ChangeKind::Shrank, " shrank"},
                            {ChangeKind::Added, " added"},
                            {ChangeKind::Removed, " removed"},
                            {ChangeKind::NotAnalysed, " not analysed"}})
    if (size_t Count =
            std::ranges::count(Changes.Frames, Kind, &FrameChange::Kind))
      Parts.push_back(countOf(Count, "frame") + Verb);
  if (Parts.empty())
    Parts.emplace_back(Changes.FramesCompared ? "No frame changed size"
                                              : "Frames were not compared");
  size_t Lost = Changes.LaunchesNotElided.size();
  for (const FrameChange &Each : Changes.Frames)
    Lost += Each.ElisionsLost.size();
  if (Lost)
    Parts.push_back(countOf(Lost, "elision") + " lost");
  Parts.push_back(Changes.NewFindings.empty()
                      ? "no new findings"
                      : countOf(Changes.NewFindings.size(), "new finding"));
  return llvm::join(Parts, ", ") + ".";
}

void writeRest(size_t All, size_t Shown, StringRef Noun,
               llvm::raw_ostream &OS) {
  if (All > Shown)
    OS << "\nAnd " << countOf(All - Shown, "more " + Noun.str()) << ".\n";
}

void writeMarkdownTable(ArrayRef<FrameChange> Frames, llvm::raw_ostream &OS) {
  OS << "\n| Change | Old | New | Coroutine | Location | Why |\n"
        "|--:|--:|--:|---|---|---|\n";
  for (const FrameChange &Each : Frames.take_front(MostRows))
    OS << "| " << llvm::join(figures(Each), " | ") << " | "
       << codeInCell(shortenName(Each.Label.value_or(Each.Name))) << " | "
       << codeInCell(placeOf(Each.Where)) << " | "
       << llvm::join(causes(Each, codeInCell), ", ") << " |\n";
  writeRest(Frames.size(), MostRows, "frame", OS);
}

} // namespace

void writeComparison(const Comparison &Changes, llvm::raw_ostream &OS) {
  if (!Changes.Frames.empty()) {
    Table Frames("rrrlll");
    Frames.add({"Change", "Old", "New", "Coroutine", "Location", "Why"});
    for (const FrameChange &Each : Changes.Frames) {
      std::vector<std::string> Cells = figures(Each);
      Cells.push_back(shortenName(Each.Label.value_or(Each.Name), 44));
      Cells.push_back(placeOf(Each.Where));
      for (const std::string &Cause : causes(Each, plainText)) {
        Cells.push_back(Cause);
        Frames.add(std::exchange(Cells, std::vector<std::string>(5)));
      }
      if (!Cells.front().empty())
        Frames.add(Cells);
    }
    Frames.write(OS);
    OS << '\n';
  }
  for (const Launch &Each : Changes.LaunchesNotElided)
    OS << printable(describeLostLaunch(Each, plainText)) << "\n\n";
  if (!Changes.NewFindings.empty()) {
    OS << "New findings:\n";
    for (const Finding &Each : Changes.NewFindings)
      OS << printable(toString(Each.Where)) << ": " << nameOf(Each.Level)
         << ": " << printable(Each.Message) << " [" << nameOf(Each.Kind)
         << "]\n";
    OS << '\n';
  }
  OS << summary(Changes) << '\n';
}

void writeComparisonMarkdown(const Comparison &Changes, llvm::raw_ostream &OS) {
  OS << "### Coroutine frames\n\n" << summary(Changes) << '\n';
  for (const std::string &Each :
       ArrayRef(Changes.Warnings).take_front(MostListItems))
    OS << "\n> **Warning:** " << codeSpan(Each) << '\n';
  writeRest(Changes.Warnings.size(), MostListItems, "warning", OS);
  if (!Changes.Frames.empty())
    writeMarkdownTable(Changes.Frames, OS);
  for (const Launch &Each :
       ArrayRef(Changes.LaunchesNotElided).take_front(MostListItems))
    OS << '\n' << describeLostLaunch(Each, codeSpan) << '\n';
  writeRest(Changes.LaunchesNotElided.size(), MostListItems, "elision", OS);
  if (!Changes.NewFindings.empty())
    OS << "\n#### New findings\n\n";
  for (const Finding &Each :
       ArrayRef(Changes.NewFindings).take_front(MostListItems))
    OS << "- **" << nameOf(Each.Kind) << "** at "
       << codeSpan(placeOf(Each.Where)) << ": " << codeSpan(Each.Message)
       << '\n';
  writeRest(Changes.NewFindings.size(), MostListItems, "finding", OS);
}

} // namespace awaitlens
