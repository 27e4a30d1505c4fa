#include "Shrink/PlanText.h"

#include "Report/Audit.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Shrink/Patch.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

constexpr size_t MostPreviewLines = 16;

/// jemalloc, TCMalloc and mimalloc have about four for each doubling.
uint64_t sizeClassOf(uint64_t Bytes) {
  constexpr uint64_t Quantum = 16;
  return llvm::alignTo(Bytes,
                       std::max(Quantum, llvm::bit_floor(Bytes - 1) / 4));
}

std::string placeOf(const Location &Where) {
  return printable(Where.File) + ":" + std::to_string(Where.Line);
}

void writePreview(const SourceTexts &Sources, const Edit &Change,
                  llvm::raw_ostream &OS) {
  std::string Patch = unifiedDiff(Sources, {&Change}, /*ContextLines=*/0);
  llvm::SmallVector<llvm::StringRef> All;
  llvm::SplitString(Patch, All, "\r\n");
  // The file's two names and the first hunk's heading.
  llvm::ArrayRef<llvm::StringRef> Lines = llvm::ArrayRef(All).drop_front(3);
  for (llvm::StringRef Line : Lines.take_front(MostPreviewLines))
    OS.indent(6) << (Line.starts_with("@@")
                         ? "..."
                         : printable(llvm::join(llvm::split(Line, '\t'), "  ")))
                 << '\n';
  if (Lines.size() > MostPreviewLines)
    OS.indent(6) << "... and "
                 << countOf(Lines.size() - MostPreviewLines, "more line")
                 << '\n';
}

void writeEdit(const SourceTexts &Sources, const MeasuredEdit &Measured,
               llvm::raw_ostream &OS) {
  const Edit &Change = Measured.Change;
  OS << "  " << (Change.isSafe() ? "safe" : "review") << ": saves "
     << countOf(Measured.Before - Measured.After, "byte") << " ("
     << Measured.Before << " -> " << Measured.After << ") at "
     << placeOf(Change.Where) << '\n';
  writeWrapped(Change.Description, 4, OS);
  for (const std::string &Concern : Change.Concerns)
    writeWrapped("check: " + Concern, 4, OS);
  writePreview(Sources, Change, OS);
}

void writeFrame(const SourceTexts &Sources, const FramePlan &Plan,
                llvm::raw_ostream &OS) {
  OS << printable(shortenName(Plan.Name)) << " at " << placeOf(Plan.Where)
     << ": ";
  if (Plan.After != Plan.Before)
    OS << Plan.Before << " -> ";
  OS << countOf(Plan.After, "byte");
  if (Plan.Limit && Plan.Before > *Plan.Limit && Plan.After <= *Plan.Limit)
    OS << ", now within its limit of " << *Plan.Limit;
  else if (sizeClassOf(Plan.After) < sizeClassOf(Plan.Before))
    OS << ", now in the size class of " << sizeClassOf(Plan.After);
  OS << '\n';
  for (const MeasuredEdit &Each : Plan.Edits)
    writeEdit(Sources, Each, OS);
  for (const Advice &Each : Plan.Hints) {
    OS << "  advice: " << countOf(Each.BytesAtStake, "byte")
       << " at stake, not measured, at " << placeOf(Each.Where) << '\n';
    writeWrapped(Each.Message, 4, OS);
  }
  OS << '\n';
}

void writeTotals(const ShrinkPlan &Plan, llvm::raw_ostream &OS) {
  struct Total {
    uint64_t Edits = 0, Bytes = 0;
  } Safe, Review;
  for (const FramePlan &Frame : Plan.Frames)
    for (const MeasuredEdit &Each : Frame.Edits) {
      Total &Sum = Each.Change.isSafe() ? Safe : Review;
      ++Sum.Edits;
      Sum.Bytes += Each.Before - Each.After;
    }
  if (Safe.Edits)
    OS << countOf(Safe.Bytes, "byte") << " saved by "
       << countOf(Safe.Edits, "safe edit") << ", which --fix applies.\n";
  if (Review.Edits)
    OS << countOf(Review.Bytes, "byte") << " saved by "
       << countOf(Review.Edits, "edit")
       << " to review; --format=diff prints the patch.\n";
  if (!Safe.Edits && !Review.Edits)
    OS << "No edit was found that makes a frame smaller.\n";
  if (Plan.Dropped)
    OS << countOf(Plan.Dropped, "other edit")
       << " saved nothing, or failed a check.\n";
}

} // namespace

void writePlan(const ShrinkPlan &Plan, llvm::raw_ostream &OS) {
  writeConditions(Plan.Units, OS);
  OS << '\n';
  for (const FramePlan &Each : Plan.Frames)
    writeFrame(Plan.Sources, Each, OS);
  writeTotals(Plan, OS);
}

void writePatch(const ShrinkPlan &Plan, bool OnlySafe, llvm::raw_ostream &OS) {
  for (const FramePlan &Frame : Plan.Frames)
    for (const MeasuredEdit &Each : Frame.Edits) {
      if (OnlySafe && !Each.Safe)
        continue;
      OS << "# " << printable(shortenName(Frame.Name)) << ", " << Each.Before
         << " -> " << countOf(Each.After, "byte") << ", "
         << (Each.Safe ? "safe" : "to review") << ": "
         << printable(Each.Change.Description) << '\n';
      for (const std::string &Concern : Each.Change.Concerns)
        OS << "#   check: " << printable(Concern) << '\n';
    }
  OS << unifiedDiff(Plan.Sources, Plan.edits(OnlySafe));
}

} // namespace awaitlens
