#include "Config/Spelling.h"
#include "Input.h"
#include "Report/RuleTexts.h"

namespace awaitlens {

static llvm::Expected<ExitStatus> explain(const Arguments &Given) {
  if (Given.Operands.empty())
    return deliver(Given, ExitStatus::Done, writeRuleList);
  if (Given.Operands.size() > 1)
    return llvm::createStringError("explain takes one rule");
  llvm::Expected<Rule> Named = parseRule(Given.Operands.front());
  if (!Named)
    return Named.takeError();
  return deliver(Given, ExitStatus::Done,
                 [&](llvm::raw_ostream &OS) { OS << ruleText(*Named); });
}

static const CommandRegistration Explain({
    .Name = "explain",
    .Operands = "[RULE]",
    .Summary = "Print a rule's text, or list the rules",
    .Groups = {{"Options", {outputOption()}}},
    .Examples = {{"awaitlens explain dangling-capture",
                  "What the rule reports, with a bad and a good example."}},
    .Run = explain,
});

} // namespace awaitlens
