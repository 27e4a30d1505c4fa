// Writes the man page and the completions into the current folder: each is a
// template whose line @COMMANDS@ is filled in.
#include "Generate.h"
#include "Driver/Output.h"
#include "Model/EmbeddedFile.h"
#include "llvm/ADT/StringSwitch.h"

namespace awaitlens {
std::vector<EmbeddedFile> embeddedTemplates();
} // namespace awaitlens

int main() {
  using namespace awaitlens;
  for (const EmbeddedFile &Template : embeddedTemplates()) {
    llvm::StringRef Name = llvm::StringRef(Template.Name).rsplit('.').first;
    auto *WriteCommands =
        llvm::StringSwitch<void (*)(llvm::raw_ostream &)>(Name)
            .EndsWith(".bash", writeBashCommands)
            .EndsWith(".zsh", writeZshCommands)
            .Default(writeManCommands);
    llvm::ExitOnError()(writeOutput(Name, [&](llvm::raw_ostream &OS) {
      auto [Before, After] =
          llvm::StringRef(Template.Text).split("@COMMANDS@\n");
      OS << Before;
      WriteCommands(OS);
      OS << After;
    }));
  }
}
