// A comparison as `diff` prints it.
#ifndef AWAITLENS_REPORT_COMPARISONTEXT_H
#define AWAITLENS_REPORT_COMPARISONTEXT_H

#include "Model/Comparison.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

void writeComparison(const Comparison &Changes, llvm::raw_ostream &OS);

/// GitHub's dialect, cut short to fit in a comment on a pull request.
void writeComparisonMarkdown(const Comparison &Changes, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
