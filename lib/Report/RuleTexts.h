// Each rule's one text, from docs/rules.
#ifndef AWAITLENS_REPORT_RULETEXTS_H
#define AWAITLENS_REPORT_RULETEXTS_H

#include "Model/Finding.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

/// The whole text, in Markdown. parseRule in Config/Spelling.h gives a Rule.
llvm::StringRef ruleText(Rule Kind);
/// Its first paragraph, on one line.
std::string ruleSummary(Rule Kind);

/// What `explain` prints without a rule: each name and its summary.
void writeRuleList(llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
