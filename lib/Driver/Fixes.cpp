#include "Driver/Fixes.h"
#include "Driver/Merger.h"
#include "Driver/Paths.h"
#include "Driver/SourceEdits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>
#include <set>

namespace awaitlens {

namespace {

/// Edits move lines and rename subjects, so findings are only counted: for each
/// function those that are proven, and all.
using Counts =
    std::map<std::pair<std::string, std::string>, std::array<int, 2>>;

void count(Counts &Sums, const Finding &Each, int Step) {
  if (!isOnByDefault(Each.Kind))
    return;
  std::array<int, 2> &Sum = Sums[{Each.Where.File, Each.Function}];
  Sum[0] += Each.Strict ? 0 : Step;
  Sum[1] += Step;
}

/// Lines end as they do for Clang.
size_t offsetOf(llvm::StringRef Text, const Location &Where) {
  size_t Start = 0;
  for (unsigned Line = 1; Line < Where.Line && Start < Text.size(); ++Line) {
    Start = std::min(Text.find_first_of("\r\n", Start), Text.size());
    Start += Text.substr(Start).starts_with("\r\n") ? 2 : 1;
  }
  return std::min(Start + Where.Column - 1, Text.size());
}

bool collide(const TextEdit &Left, const TextEdit &Right) {
  return Left != Right && (Left.Begin == Right.Begin ||
                           (Left.Begin < Right.End && Right.Begin < Left.End));
}

/// Takes the fix from each finding for which it does not work. Most do, so they
/// are tried together.
void sift(llvm::MutableArrayRef<Finding> Batch,
          llvm::function_ref<bool(std::vector<Finding>)> Work) {
  if (Batch.empty() || Work(Batch.vec()))
    return;
  if (Batch.size() == 1)
    return Batch.front().Repair.reset();
  sift(Batch.take_front(Batch.size() / 2), Work);
  sift(Batch.drop_front(Batch.size() / 2), Work);
}

} // namespace

bool mayHaveFix(const Finding &Found) {
  return Found.Kind == Rule::DanglingArgument ||
         Found.Kind == Rule::DanglingCapture ||
         (Found.Kind == Rule::EscapingBorrow &&
          Found.note(NoteRole::Suspension));
}

llvm::Expected<FixedSources> applyFixes(llvm::MutableArrayRef<Finding> Findings,
                                        const FixableSources &Files) {
  std::set<TextEdit> Edits;
  for (Finding &Each : Findings) {
    if (Each.Repair &&
        llvm::any_of(Each.Repair->Edits, [&](const TextEdit &New) {
          return llvm::any_of(Edits, std::bind_front(collide, New));
        }))
      Each.Repair.reset();
    if (Each.Repair)
      Edits.insert(Each.Repair->Edits.begin(), Each.Repair->Edits.end());
  }
  FixedSources Sources;
  for (const TextEdit &Each : llvm::reverse(Edits)) {
    const std::string &File = Each.Begin.File;
    auto [Old, IsNew] = Sources.Original.try_emplace(File);
    if (IsNew && Files.Unsaved.contains(File))
      Old->second = Files.Unsaved.at(File);
    else if (IsNew)
      if (llvm::Error Unread =
              readSource(pathFrom(Files.Root, File)).moveInto(Old->second))
        return Unread;
    size_t Begin = offsetOf(Old->second, Each.Begin);
    Sources.Edited.try_emplace(File, Old->second)
        .first->second.replace(Begin, offsetOf(Old->second, Each.End) - Begin,
                               Each.Text);
  }
  return Sources;
}

bool fixesWork(std::vector<Finding> Findings, llvm::ArrayRef<Finding> Before,
               const FixableSources &Files, FixTrial Try) {
  std::optional<FixedSources> Sources =
      llvm::expectedToOptional(applyFixes(Findings, Files));
  if (!Sources || !llvm::all_of(Findings, [](const Finding &Each) {
        return Each.Repair.has_value();
      }))
    return false;
  std::optional<std::vector<Finding>> After = Try(Sources->Edited);
  if (!After)
    return false;
  deduplicate(*After);
  Counts Gained, Fixed;
  for (const Finding &Each : Before)
    count(Gained, Each, -1);
  for (const Finding &Each : llvm::concat<const Finding>(
           std::as_const(*After), std::as_const(Findings)))
    count(Gained, Each, 1);
  for (const Finding &Each : Findings)
    count(Fixed, Each, 1);
  // A finding that is merely no longer proven is not gone.
  return llvm::all_of(Gained, [&](const auto &Each) {
    return Each.second[0] <= 0 &&
           (Each.second[1] <= 0 || !Fixed.contains(Each.first));
  });
}

void chooseFixes(std::vector<Finding> &Findings, std::vector<Finding> Proposals,
                 llvm::ArrayRef<Finding> Before, const FixableSources &Files,
                 FixTrial Try) {
  constexpr int MostRounds = 4;
  std::ranges::sort(Proposals, {}, &Finding::Subject);
  std::map<std::pair<Location, std::string>, std::deque<Fix>> Untried;
  for (Finding &Each : Proposals)
    if (Each.Repair)
      Untried[{Each.Where, Each.Message}].push_back(std::move(*Each.Repair));
  for (int Round = 0; Round < MostRounds; ++Round) {
    std::vector<Finding> Batch;
    std::vector<Finding *> Owners;
    for (Finding &Each : Findings)
      if (std::deque<Fix> &Next = Untried[{Each.Where, Each.Message}];
          !Each.Repair && !Next.empty()) {
        Owners.push_back(&Each);
        Batch.emplace_back(Each).Repair = std::move(Next.front());
        Next.pop_front();
      }
    sift(Batch, [&](std::vector<Finding> Some) {
      return fixesWork(std::move(Some), Before, Files, Try);
    });
    for (auto [Owner, Tried] : llvm::zip_equal(Owners, Batch))
      Owner->Repair = std::move(Tried.Repair);
  }
}

} // namespace awaitlens
