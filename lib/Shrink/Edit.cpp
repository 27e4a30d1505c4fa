#include "Shrink/Edit.h"

#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace awaitlens {

bool overlap(const Edit &A, const Edit &B) {
  if (A.Site.File != B.Site.File)
    return false;
  for (const Replacement &X : A.Replacements)
    for (const Replacement &Y : B.Replacements)
      if (X.Old.Begin == Y.Old.Begin ||
          (X.Old.Begin < Y.Old.End && Y.Old.Begin < X.Old.End))
        return true;
  return false;
}

std::optional<Edit> combine(Edit First, const Edit &Second) {
  if (overlap(First, Second))
    return std::nullopt;
  First.Description += "; " + Second.Description;
  for (const std::string &Each : Second.Concerns)
    if (!llvm::is_contained(First.Concerns, Each))
      First.Concerns.push_back(Each);
  llvm::append_range(First.Replacements, Second.Replacements);
  llvm::append_range(First.Targets, Second.Targets);
  First.Bytes += Second.Bytes;
  return First;
}

std::map<std::string, std::vector<Replacement>>
replacementsByFile(const std::vector<const Edit *> &Edits) {
  std::map<std::string, std::vector<Replacement>> ByFile;
  for (const Edit *Each : Edits) {
    std::vector<Replacement> &Sorted = ByFile[Each->Site.File];
    for (const Replacement &Change : Each->Replacements)
      Sorted.insert(
          std::ranges::upper_bound(Sorted, Change.Old, {}, &Replacement::Old),
          Change);
  }
  return ByFile;
}

std::string rewritten(std::string_view Text, Span Within,
                      const std::vector<Replacement> &Changes) {
  std::string New;
  unsigned Copied = Within.Begin;
  for (const Replacement &Change : Changes) {
    New += Text.substr(Copied, Change.Old.Begin - Copied);
    New += Change.Text;
    Copied = Change.Old.End;
  }
  New += Text.substr(Copied, Within.End - Copied);
  return New;
}

SourceTexts applyEdits(const SourceTexts &Sources,
                       const std::vector<const Edit *> &Edits) {
  SourceTexts Edited;
  for (const auto &[File, Changes] : replacementsByFile(Edits)) {
    const std::string &Text = Sources.at(File);
    Edited[File] = rewritten(Text, {0, unsigned(Text.size())}, Changes);
  }
  return Edited;
}

} // namespace awaitlens
