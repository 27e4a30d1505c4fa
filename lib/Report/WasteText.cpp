#include "Report/WasteText.h"

#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "Sizes/WasteSummary.h"

namespace awaitlens {

void writeCauses(const Coroutine &Coro, llvm::raw_ostream &OS) {
  constexpr size_t MostShares = 3;
  if (Coro.Layout->Causes.empty())
    return;
  OS << "\nWaste by cause\n";
  Table Lines("rl");
  for (const WasteCause &Each : Coro.Layout->Causes) {
    CauseWords Words = wordsFor(Each.Cause);
    Lines.add({countOf(Each.Bytes, "byte"),
               std::string(Words.Title) + ": " + Words.Help});
    if (Each.Cause == StoreCause::Padding)
      continue;
    for (const Share &Part : llvm::ArrayRef(Each.Shares).take_front(MostShares))
      Lines.add({"", "  " + describeShare(Part, Coro) + " (" +
                         std::to_string(Part.Bytes) + ")"});
    if (Each.Shares.size() > MostShares)
      Lines.add({"", "  and " +
                         std::to_string(Each.Shares.size() - MostShares) +
                         " more"});
  }
  Lines.write(OS, 2);
}

void writeWasteSummary(const WasteSummary &Summary, llvm::raw_ostream &OS) {
  constexpr size_t MostSources = 5;
  if (!Summary.Bytes)
    return;
  OS << "\nWaste by cause: " << countOf(Summary.Bytes, "byte") << " in all";
  if (Summary.EstimatedBytes)
    OS << ", " << Summary.EstimatedBytes << " of them estimated";
  OS << '\n';
  Table Causes("rrll");
  Causes.add({"Bytes", "Frames", "Cause", "What helps"});
  for (const CauseTotal &Each : Summary.ByCause)
    Causes.add({std::to_string(Each.Bytes), std::to_string(Each.Frames),
                wordsFor(Each.Cause).Title, Each.Help});
  Causes.write(OS, 2);
  if (Summary.BySource.empty())
    return;
  OS << "\nMost waste by type or callee\n";
  Table Sources("rrll");
  Sources.add({"Bytes", "Frames", "Main cause", "Source"});
  for (const SourceTotal &Each :
       llvm::ArrayRef(Summary.BySource).take_front(MostSources))
    Sources.add(
        {std::to_string(Each.Bytes), std::to_string(Each.Frames),
         wordsFor(Each.Cause).Title,
         std::string(nameOf(Each.Kind)) + " " + shortenName(Each.Name, 60)});
  Sources.write(OS, 2);
}

} // namespace awaitlens
