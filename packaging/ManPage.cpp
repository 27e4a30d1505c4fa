#include "Config/Spelling.h"
#include "Generate.h"
#include "Help.h"
#include "Report/RuleTexts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace awaitlens {
namespace {

/// Safe anywhere in a line of roff.
std::string roff(llvm::StringRef Text) {
  std::string Escaped = "\\&";
  for (char Letter : Text) {
    if (Letter == '\\')
      Escaped += "\\e";
    else if (Letter == '-')
      Escaped += "\\-";
    else if (Letter == '\'')
      Escaped += "\\(aq";
    else if (Letter != '`')
      Escaped += Letter == '\n' ? ' ' : Letter;
  }
  return Escaped;
}

void writeEntry(llvm::StringRef Term, llvm::StringRef Meaning,
                llvm::raw_ostream &OS) {
  OS << ".TP\n\\fB" << roff(Term) << "\\fR\n" << roff(Meaning) << '\n';
}

void writeOptions(const OptionGroup &Group, llvm::raw_ostream &OS) {
  for (const Option &Each : Group.Options)
    writeEntry(synopsisOf(Each), meaningOf(Each), OS);
}

std::string textOf(const OptionGroup &Group) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  writeOptions(Group, OS);
  return Text;
}

} // namespace

void writeManCommands(llvm::raw_ostream &OS) {
  // A group that several commands share is printed once, after them.
  std::map<std::string, std::vector<llvm::StringRef>> Users;
  for (const Command &Each : commands())
    for (const OptionGroup &Group : Each.Groups)
      Users[textOf(Group)].push_back(Each.Name);

  llvm::MapVector<std::string, llvm::StringRef, std::map<std::string, unsigned>>
      Shared;
  OS << ".SH COMMANDS\n";
  for (const Command &Each : commands()) {
    OS << ".SS " << roff((Each.Name + " " + Each.Operands).str()) << '\n'
       << roff(Each.Summary) << ".\n";
    for (const OptionGroup &Group : Each.Groups) {
      std::string Text = textOf(Group);
      if (&Group == &Each.Groups.front() || Users[Text].size() == 1)
        OS << Text;
      else
        Shared.try_emplace(Text, Group.Title);
    }
  }
  OS << ".SH SHARED OPTIONS\n";
  for (const auto &[Text, Title] : Shared)
    OS << ".SS " << roff(Title) << "\nFor " << llvm::join(Users[Text], ", ")
       << ".\n"
       << Text;
  OS << ".SH RULES\n";
  for (llvm::StringRef Name : namesOf<Rule>())
    writeEntry(Name, ruleSummary(*fromName<Rule>(Name)), OS);
  OS << ".SH EXAMPLES\n";
  for (const Command &Each : commands())
    for (const Example &Shown : Each.Examples)
      writeEntry(Shown.Line, Shown.Meaning, OS);
}

} // namespace awaitlens
