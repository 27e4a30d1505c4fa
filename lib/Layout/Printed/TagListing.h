// Marks another Clang's unoptimised IR, as Tags.h marks the built-in one's, so
// that its storage can be recognised in what that compiler prints later.
#ifndef AWAITLENS_LAYOUT_PRINTED_TAGLISTING_H
#define AWAITLENS_LAYOUT_PRINTED_TAGLISTING_H

#include "Layout/Printed/CellRecords.h"
#include "Layout/Printed/ListedTypes.h"

namespace awaitlens {

struct TaggedListing {
  struct Origin {
    unsigned Function = 0;
    Point Where;
  };

  std::string Text;
  std::vector<FunctionCells> Functions;
  /// The place and the bare name of each, which need no mangling.
  std::vector<std::string> Declarations;
  /// By the number in a value's TagKind::Value tag.
  std::vector<Origin> Origins;
  /// Indices into Functions.
  llvm::StringMap<unsigned> Coroutines;
  /// The direct calls of those, each with one site.
  std::vector<Elision> Calls;
};

/// The Skipped functions get no tags, and are neither optimised nor inlined.
TaggedListing tagListing(llvm::StringRef Module, ListedTypes &Types,
                         RecordForm Form, const llvm::StringSet<> &Skipped);

/// As in TaggedListing::Declarations.
std::string declarationKey(llvm::StringRef FileName, unsigned Line,
                           llvm::StringRef Name);

/// The function that a DISubprogram of the tagged listing describes.
std::optional<unsigned> functionInSubprogram(llvm::StringRef Subprogram);

} // namespace awaitlens

#endif
