#include "Sizes/Explain.h"

#include "Sizes/Causes.h"
#include "Sizes/Holdings.h"
#include "Sizes/WasteSummary.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

void explain(Coroutine &Subject) {
  findHoldings(Subject);
  if (Subject.Layout)
    findCauses(Subject);
  llvm::for_each(Subject.Variants, explain);
}

class CoroutineFinder {
public:
  explicit CoroutineFinder(const std::vector<Coroutine> &All) : All(All) {
    for (auto [Id, Each] : llvm::enumerate(All)) {
      ByFile[Each.Where.File].push_back(Id);
      if (Each.Key)
        ByKey.try_emplace(*Each.Key, Id);
    }
  }

  std::optional<CoroutineId> find(const Finding &Found) {
    if (auto Same = ByKey.find(Found.Key.value_or("")); Same != ByKey.end())
      return Same->second;
    // The place may be in an ordinary lambda, or a caller on the same line.
    if (std::optional<CoroutineId> Holder = around(Found.Where);
        Holder && All[*Holder].Name == Found.Function)
      return Holder;
    for (NoteRole Role : {NoteRole::Use, NoteRole::Suspension})
      if (const Note *Step = Found.note(Role))
        if (std::optional<CoroutineId> User = around(Step->Where))
          return User;
    return around(Found.Where);
  }

private:
  /// The innermost, and of its instantiations the first.
  std::optional<CoroutineId> around(const Location &Where) {
    std::optional<CoroutineId> Found;
    for (CoroutineId Id : ByFile[Where.File])
      if (All[Id].Where <= Where && Where <= All[Id].End &&
          (!Found || All[*Found].Where < All[Id].Where))
        Found = Id;
    return Found;
  }

  const std::vector<Coroutine> &All;
  std::map<std::string, CoroutineId> ByKey;
  std::map<std::string, std::vector<CoroutineId>> ByFile;
};

} // namespace

void explainFrames(Result &Analysed) {
  llvm::for_each(Analysed.Coroutines, explain);
  Analysed.Waste = summariseWaste(
      Analysed.Coroutines, [](const Coroutine &Each) { return !Each.Library; });
}

void placeFindings(Result &Analysed) {
  CoroutineFinder Coroutines(Analysed.Coroutines);
  for (Finding &Each : Analysed.Findings)
    if (!Each.Concerns)
      Each.Concerns = Coroutines.find(Each);
}

} // namespace awaitlens
