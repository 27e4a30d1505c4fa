// A source edit that may make a frame smaller.
#ifndef AWAITLENS_SHRINK_EDIT_H
#define AWAITLENS_SHRINK_EDIT_H

#include "Model/UnitRequest.h"
#include "Model/Variable.h"
#include <map>

namespace awaitlens {

/// An edit that frees less is not worth reading.
inline constexpr uint64_t SmallestTarget = 16;

/// What the safe edits of one coroutine may move to the stack, which can be far
/// smaller than the heap.
inline constexpr uint64_t MostForTheStack = uint64_t{64} * 1024;

/// Byte offsets into a file; End is one past the last byte.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;

  bool contains(unsigned Offset) const {
    return Begin <= Offset && Offset < End;
  }
  auto operator<=>(const Span &) const = default;
};

struct Replacement {
  Span Old;
  /// In the file's own encoding.
  std::string Text;

  auto operator<=>(const Replacement &) const = default;
  static void fields(auto &Self, auto &&Visit) {
    Visit("begin", Self.Old.Begin);
    Visit("end", Self.Old.End);
    Visit("text", Self.Text);
  }
};

/// In order of preference: the least intrusive first.
enum class EditKind {
  MoveDeclaration,
  BraceCase,
  NarrowScope,
  HoistTemporary,
  ExtractHelper,
  ExtractCoroutine
};
constexpr auto spellings(EditKind) {
  return std::array{"move-declaration", "brace-case",     "narrow-scope",
                    "hoist-temporary",  "extract-helper", "extract-coroutine"};
}

struct Edit {
  EditKind Kind = EditKind::NarrowScope;
  /// The coroutine's Where. The replacements are in its file.
  Location Site;
  Location Where;
  std::string Description;
  /// How it might change behaviour.
  std::vector<std::string> Concerns;
  std::vector<Replacement> Replacements;
  /// The occupants that it should free, and their bytes.
  std::vector<VariableId> Targets;
  uint64_t Bytes = 0;

  bool isSafe() const { return Concerns.empty(); }
};

/// Whether the two change some of the same text.
bool overlap(const Edit &A, const Edit &B);

/// Both edits as one, if they do not overlap.
std::optional<Edit> combine(Edit First, const Edit &Second);

/// Sorted, by file. No two of the edits may overlap.
std::map<std::string, std::vector<Replacement>>
replacementsByFile(const std::vector<const Edit *> &Edits);

/// The part Within of Text after the sorted Changes, which all lie inside it.
std::string rewritten(std::string_view Text, Span Within,
                      const std::vector<Replacement> &Changes);

/// The new text of each file that the edits change.
SourceTexts applyEdits(const SourceTexts &Sources,
                       const std::vector<const Edit *> &Edits);

} // namespace awaitlens

#endif
