#include "Sizes/Budgets.h"

#include "Sizes/FrameParts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace awaitlens {
namespace {

constexpr size_t MostOccupantsNamed = 3;

std::string countBytes(uint64_t Bytes) {
  return std::to_string(Bytes) + (Bytes == 1 ? " byte" : " bytes");
}

bool isOverBudget(const Coroutine &Subject) {
  return Subject.Budget && Subject.Layout && Subject.Layout->Allocated &&
         Subject.Layout->Size > *Subject.Budget;
}

/// Orders the instantiations of a template: a real size beats any estimate.
std::pair<bool, uint64_t> gravity(const Coroutine &Subject) {
  return {Subject.Layout->Source != FrameSource::Estimate,
          Subject.Layout->Size - *Subject.Budget};
}

std::string advise(const Coroutine &Subject) {
  uint64_t Floor = Subject.Layout->Floor;
  if (Floor && Floor <= *Subject.Budget)
    return "what is live would fit in " + countBytes(Floor) +
           "; `awaitlens shrink` measures edits that drop the rest";
  return "keep less across each suspension, or move the largest data to the "
         "heap";
}

} // namespace

Finding describeOverBudget(const Coroutine &Subject) {
  Finding Found{.Where = Subject.Where,
                .Kind = Rule::FrameTooLarge,
                .Subject = Subject.Name,
                .Strict = Subject.Layout->Source == FrameSource::Estimate,
                .Function = Subject.Name,
                .Advice = advise(Subject),
                .Signature = Subject.Signature,
                .Bytes = Subject.Layout->Size,
                .Macros = Subject.Macros};
  Found.Message = "the frame of '" + Subject.Name + "' is " +
                  (Found.Strict ? "an estimated " : "") +
                  countBytes(Subject.Layout->Size) + ", over its limit of " +
                  std::to_string(*Subject.Budget);
  std::vector<FramePart> Largest = partsOf(Subject);
  Largest.resize(std::min(Largest.size(), MostOccupantsNamed));
  std::vector<std::string> Names;
  for (const FramePart &Each : Largest) {
    std::string Name = Each.Id ? "'" + Each.Name + "'" : Each.Name;
    Names.push_back(Name + " (" + std::to_string(Each.Bytes) + ")");
    Found.Notes.push_back(
        {.Message = Name + " takes " + countBytes(Each.Bytes) +
                    (Each.Reason && !Each.Reason->Text.empty()
                         ? ": " + Each.Reason->Text
                         : ""),
         .Where = Each.Where.Line ? Each.Where : Subject.Where});
  }
  if (!Names.empty())
    Found.Message += "; largest: " + llvm::join(Names, ", ");
  return Found;
}

void applyBudgets(Result &Analysed, LimitFinder LimitFor) {
  // Instantiations share a place, and so a finding: that of the worst.
  std::map<Location, const Coroutine *> Worst;
  for (Coroutine &Each : Analysed.Coroutines) {
    if (std::optional<uint64_t> Limit = LimitFor(Each))
      Each.Budget = Limit;
    for (Coroutine &Variant : Each.Variants)
      Variant.Budget = Each.Budget;
    if (!isOverBudget(Each))
      continue;
    const Coroutine *&Known = Worst[Each.Where];
    if (!Known || gravity(Each) > gravity(*Known))
      Known = &Each;
  }
  // Without frames there is nothing to judge a saved finding by.
  if (Analysed.Coroutines.empty())
    return;
  std::erase_if(Analysed.Findings, [](const Finding &Each) {
    return Each.Kind == Rule::FrameTooLarge;
  });
  for (const Coroutine *Each : llvm::make_second_range(Worst))
    Analysed.Findings.emplace_back(describeOverBudget(*Each)).Concerns =
        Each - Analysed.Coroutines.data();
}

std::set<std::string> whySubstituted(llvm::ArrayRef<Unit> Units,
                                     llvm::ArrayRef<const Coroutine *> Judged) {
  std::set<llvm::StringRef> Files;
  for (const Coroutine *Subject : Judged)
    for (const Coroutine &Each : llvm::concat<const Coroutine>(
             llvm::ArrayRef(*Subject), Subject->Variants))
      Files.insert(Each.Units.begin(), Each.Units.end());
  std::set<std::string> Causes;
  for (const Unit &Each : Units)
    if (Each.Tools && Each.Tools->Substitute && Files.contains(Each.File))
      Causes.insert(*Each.Tools->Substitute);
  return Causes;
}

} // namespace awaitlens
