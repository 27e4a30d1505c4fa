#include "Config/Spelling.h"
#include "Generate.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

/// Each option under each of its names.
std::vector<Option> spellingsOf(const Command &Chosen) {
  std::vector<Option> All;
  for (const OptionGroup &Group : Chosen.Groups)
    for (const Option &Each : Group.Options) {
      All.push_back(Each);
      if (!Each.Alias.empty())
        All.emplace_back(Each).Name = Each.Alias;
    }
  All.push_back({.Name = "--help", .Help = "Print this command's options."});
  return All;
}

bool takesValue(const Option &Each) {
  return !Each.Value.empty() || !Each.Choices.empty();
}

std::string ruleNames() { return llvm::join(namesOf<Rule>(), " "); }

bool takesRule(const Command &Chosen) {
  return Chosen.Operands.contains("RULE");
}

/// A description, inside single quotes and _arguments' brackets.
std::string zshText(llvm::StringRef Text) {
  std::string Escaped;
  for (char Letter : Text) {
    if (llvm::StringRef("[]:\\$`").contains(Letter))
      Escaped += '\\';
    if (Letter == '\'')
      Escaped += "'\\''";
    else
      Escaped += Letter == '\n' ? ' ' : Letter;
  }
  return Escaped;
}

std::string zshValue(const Option &Each) {
  if (!Each.Choices.empty())
    return ":value:(" + llvm::join(Each.Choices, " ") + ")";
  bool IsPath = Each.Value.contains("FILE") || Each.Value.contains("DIR") ||
                Each.Value.contains("PATH");
  return ":" + zshText(Each.Value) + (IsPath ? ":_files" : ": ");
}

} // namespace

void writeBashCommands(llvm::raw_ostream &OS) {
  OS << "  local commands='";
  for (const Command &Each : commands())
    OS << Each.Name << ' ';
  OS << "--help --version'\n  case ${COMP_WORDS[1]} in\n";
  for (const Command &Each : commands()) {
    OS << "  " << Each.Name << ")\n";
    if (takesRule(Each))
      OS << "    operands='" << ruleNames() << "'\n";
    for (const Option &Flag : spellingsOf(Each))
      OS << "    choices[" << Flag.Name << "]='"
         << llvm::join(Flag.Choices, " ") << "'\n";
    OS << "    ;;\n";
  }
  OS << "  esac\n";
}

void writeZshCommands(llvm::raw_ostream &OS) {
  OS << "local -a subcommands=(\n";
  for (const Command &Each : commands())
    OS << "  '" << Each.Name << ':' << zshText(Each.Summary) << "'\n";
  OS << ")\ncase $words[2] in\n";
  for (const Command &Each : commands()) {
    OS << Each.Name << ")\n  specs=(\n";
    for (const Option &Flag : spellingsOf(Each)) {
      OS << "    '*" << Flag.Name;
      if (Flag.ValueIsOptional)
        OS << "=-";
      else if (takesValue(Flag) && Flag.Name.starts_with("--"))
        OS << '=';
      OS << '[' << zshText(Flag.Help) << ']'
         << (Flag.ValueIsOptional ? ":" : "")
         << (takesValue(Flag) ? zshValue(Flag) : "") << "'\n";
    }
    OS << "    '"
       << (takesRule(Each) ? ":rule:(" + ruleNames() + ")" : "*:file:_files")
       << "'\n  )\n  ;;\n";
  }
  OS << "esac\n";
}

} // namespace awaitlens
