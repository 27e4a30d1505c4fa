#include "Report/RuleTexts.h"
#include "Config/Spelling.h"
#include "Model/EmbeddedFile.h"
#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {

std::vector<EmbeddedFile> embeddedRuleTexts();

llvm::StringRef ruleText(Rule Kind) {
  for (const EmbeddedFile &File : embeddedRuleTexts())
    if (File.Name == std::string(nameOf(Kind)) + ".md")
      return File.Text;
  return "";
}

std::string ruleSummary(Rule Kind) {
  llvm::StringRef AfterTitle = ruleText(Kind).split('\n').second.ltrim();
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(AfterTitle.split("\n\n").first, Words);
  return llvm::join(Words, " ");
}

void writeRuleList(llvm::raw_ostream &OS) {
  for (llvm::StringRef Name : namesOf<Rule>()) {
    OS << Name << '\n';
    writeWrapped(ruleSummary(*fromName<Rule>(Name)), 4, OS);
    OS << '\n';
  }
  OS << "`awaitlens explain RULE` prints a rule's reasons, examples and "
        "limits.\n";
}

} // namespace awaitlens
