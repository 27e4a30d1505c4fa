// Spares another Clang the work that cannot change a wanted frame, as
// PassFilter spares the built-in one. All that it can be told is `optnone`.
#ifndef AWAITLENS_LAYOUT_PRINTED_SKIPPING_H
#define AWAITLENS_LAYOUT_PRINTED_SKIPPING_H

#include "Layout/Printed/TagListing.h"

namespace llvm {
class Module;
} // namespace llvm

namespace awaitlens {

struct SkipPlan {
  /// The symbols of the functions that need no optimisation.
  llvm::StringSet<> Skipped;
  /// Also those of all others that bear on no wanted frame.
  llvm::StringSet<> ShapeNoFrame;
};

/// Own is the unit from the built-in Clang, unoptimised.
SkipPlan planSkipping(const llvm::Module &Own,
                      llvm::ArrayRef<std::string> Wanted);

/// Whether a call leads from a wanted coroutine to a skipped function: one that
/// Own lacks, or that was indirect. Printed has functions of the optimiser's.
bool skippedTooMuch(const SkipPlan &Plan, const TaggedListing &Tagged,
                    llvm::ArrayRef<llvm::StringRef> Printed);

} // namespace awaitlens

#endif
