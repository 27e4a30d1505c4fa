// A plan as text for a terminal, and as a patch.
#ifndef AWAITLENS_SHRINK_PLANTEXT_H
#define AWAITLENS_SHRINK_PLANTEXT_H

#include "Shrink/ShrinkPlan.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

void writePlan(const ShrinkPlan &Plan, llvm::raw_ostream &OS);

/// A patch, under a comment that says what each edit saves and what to check.
void writePatch(const ShrinkPlan &Plan, bool OnlySafe, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
