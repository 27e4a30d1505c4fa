#include "Report/Audit.h"
#include "Config/Glob.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/WasteText.h"
#include "Report/Wording.h"
#include "Sizes/WasteSummary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace awaitlens {
namespace {

/// A coroutine, or the instantiations of a template. The first stands for all.
using Row = std::vector<const Coroutine *>;

uint64_t measure(const Coroutine &Coro, AuditOrder Order) {
  if (!Coro.Layout || Order == AuditOrder::Size)
    return frameSize(Coro);
  return Order == AuditOrder::Floor ? Coro.Layout->Floor : Coro.Layout->waste();
}

bool passesFilter(const Coroutine &Coro, const std::string &Filter) {
  std::string Glob = "*" + Filter + "*";
  return matchesName(Glob, Coro.Name) || matchesName(Glob, Coro.label()) ||
         matchesName(Glob, Coro.Where.File);
}

bool isChosen(const Coroutine &Coro, const AuditOptions &Options) {
  return (Options.Library || !Coro.Library) &&
         passesFilter(Coro, Options.Filter);
}

std::vector<Row> selectRows(const Result &Document,
                            const AuditOptions &Options) {
  std::vector<const Coroutine *> Chosen;
  for (const Coroutine &Coro : Document.Coroutines)
    if (isChosen(Coro, Options))
      Chosen.push_back(&Coro);
  llvm::stable_sort(Chosen, [&](const Coroutine *A, const Coroutine *B) {
    // The measures are swapped, so that the largest comes first.
    return std::forward_as_tuple(measure(*B, Options.Order), frameSize(*B),
                                 A->Where) <
           std::forward_as_tuple(measure(*A, Options.Order), frameSize(*A),
                                 B->Where);
  });

  std::vector<Row> Rows;
  std::map<std::pair<Location, std::string>, size_t> RowOfTemplate;
  for (const Coroutine *Coro : Chosen) {
    auto [Known, IsNew] =
        RowOfTemplate.try_emplace({Coro->Where, Coro->Name}, Rows.size());
    if (IsNew || Options.Instantiations)
      Rows.push_back({Coro});
    else
      Rows[Known->second].push_back(Coro);
  }
  return Rows;
}

std::string sizeRange(const Row &Coroutines) {
  auto [Least, Most] = std::ranges::minmax(
      Coroutines, {}, [](const auto *Coro) { return frameSize(*Coro); });
  auto Show = [](const Coroutine *Coro) {
    return (isEstimate(*Coro) ? "~" : "") + std::to_string(frameSize(*Coro));
  };
  return frameSize(*Least) == frameSize(*Most)
             ? Show(Most) + " bytes"
             : Show(Least) + " to " + Show(Most) + " bytes";
}

std::string remarks(const Row &Coroutines) {
  const Coroutine &Coro = *Coroutines.front();
  if (!Coro.Layout)
    return describeSize(Coro);
  std::vector<std::string> Remarks;
  if (isEstimate(Coro))
    Remarks.emplace_back("estimate");
  if (!Coro.Layout->Allocated)
    Remarks.emplace_back("never allocated");
  if (Coro.Stack)
    Remarks.push_back("stack: " + describeStack(*Coro.Stack));
  if (Coro.Budget && Coro.Layout->Allocated && frameSize(Coro) > *Coro.Budget)
    Remarks.push_back("over its limit of " + std::to_string(*Coro.Budget));
  if (Coroutines.size() > 1)
    Remarks.push_back(countOf(Coroutines.size(), "instantiation") + " of " +
                      sizeRange(Coroutines));
  Row Variants;
  for (const Coroutine &Variant : Coro.Variants)
    Variants.push_back(&Variant);
  if (!Variants.empty())
    Remarks.push_back(sizeRange(Variants) + " in other units");
  return llvm::join(Remarks, "; ");
}

size_t countSuspensions(const Coroutine &Coro) {
  return llvm::count_if(Coro.States, [](const State &Each) {
    return !Each.NeverSuspends &&
           (Each.Kind == StateKind::Await || Each.Kind == StateKind::Yield);
  });
}

std::vector<std::string> cells(const Row &Coroutines,
                               const AuditOptions &Options) {
  const Coroutine &Coro = *Coroutines.front();
  auto Bytes = [&](AuditOrder Column) -> std::string {
    if (!Coro.Layout)
      return "-";
    return (isEstimate(Coro) ? "~" : "") +
           std::to_string(measure(Coro, Column));
  };
  bool SelfReferential = llvm::any_of(
      Coroutines, [](const Coroutine *Each) { return Each->SelfReferential; });
  return {Bytes(AuditOrder::Size),
          Bytes(AuditOrder::Floor),
          Bytes(AuditOrder::Waste),
          Coro.Instantiated ? std::to_string(countSuspensions(Coro)) : "-",
          SelfReferential     ? "yes"
          : Coro.Instantiated ? "no"
                              : "-",
          Options.Instantiations ? shortenName(fullLabel(Coro), 70)
                                 : shortenName(Coro.label(), 44),
          Coro.Where.File + ":" + std::to_string(Coro.Where.Line),
          remarks(Coroutines)};
}

std::string whyEmpty(const Result &Document, const AuditOptions &Options) {
  if (!Document.HasFrames)
    return "This result holds no frames; `audit --format=json` saves them.";
  if (!Options.Filter.empty() && !Document.Coroutines.empty())
    return "No coroutines match '" + Options.Filter + "'.";
  std::vector<std::string> Analysed;
  for (const Unit &Each : Document.Units)
    if (Each.Status == UnitStatus::Ok)
      Analysed.push_back(Each.File);
  if (Analysed.empty())
    return "No unit was analysed.";
  return "No coroutines in " +
         (Analysed.size() == 1 ? Analysed[0]
                               : countOf(Analysed.size(), "unit")) +
         ".";
}

void writeRows(llvm::ArrayRef<Row> Rows, const AuditOptions &Options,
               llvm::raw_ostream &OS) {
  llvm::ArrayRef<Row> Shown = Options.Top ? Rows.take_front(Options.Top) : Rows;
  Table Frames("rrrrllll");
  Frames.add({"Size", "Floor", "Waste", "Suspensions", "Self-ref", "Coroutine",
              "Location"});
  for (const Row &Each : Shown)
    Frames.add(cells(Each, Options));
  OS << '\n';
  Frames.write(OS);

  OS << '\n';
  if (Shown.size() < Rows.size())
    OS << "The first " << Shown.size() << " of ";
  OS << countOf(Rows.size(), "coroutine") << ", by " << nameOf(Options.Order)
     << ". The floor stores only what is live; waste is the rest.\n";
  if (llvm::any_of(Shown, [](const Row &Each) { return isEstimate(*Each[0]); }))
    OS << "~ marks an estimate from the source, not the compiler's figure.\n";
  OS << "`awaitlens show NAME` explains a frame.\n";
}

void writeOmissions(const Result &Document, const AuditOptions &Options,
                    llvm::raw_ostream &OS) {
  size_t Library = llvm::count_if(Document.Coroutines, [&](const auto &Coro) {
    return Coro.Library && passesFilter(Coro, Options.Filter);
  });
  if (Library > 0 && !Options.Library)
    OS << "--system-headers adds " << countOf(Library, "frame")
       << " of library code.\n";
  size_t Failed = llvm::count_if(Document.Units, [](const Unit &Each) {
    return Each.Status == UnitStatus::Failed;
  });
  if (Failed > 0)
    OS << "Incomplete: " << Failed << " of "
       << countOf(Document.Units.size(), "unit") << " could not be analysed.\n";
  if (Document.Part)
    OS << "Incomplete: this is shard " << Document.Part->Index << " of "
       << Document.Part->Count << ".\n";
}

} // namespace

size_t countFilteredOut(const Result &Document, const AuditOptions &Options) {
  AuditOptions Unfiltered = Options;
  Unfiltered.Filter.clear();
  return selectRows(Document, Unfiltered).size() -
         selectRows(Document, Options).size();
}

void writeConditions(llvm::ArrayRef<Unit> Units, llvm::raw_ostream &OS) {
  std::map<std::string, size_t> Toolchains;
  std::map<std::string, size_t> Notes;
  for (const Unit &Each : Units) {
    if (Each.Tools && Each.Status == UnitStatus::Ok)
      ++Toolchains[describeToolchain(*Each.Tools)];
    for (const std::string &Text : Each.Notes)
      ++Notes[Text];
  }
  auto Share = [&](size_t Count) {
    return Count == Units.size() ? "" : " (" + countOf(Count, "unit") + ")";
  };
  for (const auto &[Text, Count] : Toolchains)
    OS << "Frame sizes in bytes, from " << printable(Text) << Share(Count)
       << '\n';
  for (const auto &[Text, Count] : Notes)
    OS << "Note: " << printable(Text) << Share(Count) << '\n';
}

void writeAudit(const Result &Document, const AuditOptions &Options,
                llvm::raw_ostream &OS) {
  writeConditions(Document.Units, OS);
  std::vector<Row> Rows = selectRows(Document, Options);
  if (Rows.empty())
    OS << printable(whyEmpty(Document, Options)) << '\n';
  else
    writeRows(Rows, Options, OS);
  writeWasteSummary(summariseWaste(Document.Coroutines,
                                   [&](const Coroutine &Each) {
                                     return isChosen(Each, Options);
                                   }),
                    OS);
  writeOmissions(Document, Options, OS);
}

} // namespace awaitlens
