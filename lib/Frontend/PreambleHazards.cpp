#include "Frontend/PreambleHazards.h"

#include "Extract/Syntax.h"
#include "Frontend/BodySkipping.h"
#include "Frontend/UserFiles.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlens {
namespace {

class MacroWatch : public PPCallbacks {
public:
  MacroWatch(Preprocessor &Tokens, bool &Found)
      : Tokens(Tokens), Found(Found) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    Found |= Name.getIdentifierInfo()->isStr("__BASE_FILE__");
  }

  /// The preprocessor neither stores nor shows the macros that are pushed.
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    if (Tokens.getSourceManager().isWrittenInBuiltinFile(Where))
      return;
    const auto &Current = *static_cast<Lexer *>(Tokens.getCurrentLexer());
    StringRef Line =
        Current.getBuffer()
            .substr(Current.getBufferLocation() - Current.getBuffer().begin())
            .split('\n')
            .first;
    StringRef Macro = Line.split('"').second.split('"').first;
    if (Line.contains("push_macro"))
      ++Pushed[Macro];
    else if (Line.contains("pop_macro") && Pushed[Macro] > 0)
      --Pushed[Macro];
  }

  void EndOfMainFile() override {
    Found |= any_of(Pushed, [](const auto &Each) { return Each.second > 0; });
  }

private:
  Preprocessor &Tokens;
  bool &Found;
  llvm::StringMap<unsigned> Pushed;
};

class HazardWatch : public ASTConsumer {
public:
  HazardWatch(CompilerInstance &Compiler, const AnalysisOptions &Options,
              bool &Found)
      : Compiler(Compiler), Options(Options), Found(Found) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    llvm::append_range(GivenToGenerator, Group);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *Function) override {
    GivenToGenerator.push_back(Function);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Data) override {
    GivenToGenerator.push_back(Data);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    std::unique_ptr<MangleContext> Mangler(Context.createMangleContext());
    auto Numbers = [&](const Decl *Each) {
      return numbersUnnamedType(*Each, *Mangler);
    };
    Found |= hasOpenPragma() || (Options.HeaderFilter && renamesFile()) ||
             (wantsCode(Options) && llvm::any_of(GivenToGenerator, Numbers));
  }

private:
  bool hasOpenPragma() const {
    const Sema &Semantics = Compiler.getSema();
    return Semantics.VisContext || !Semantics.PragmaAttributeStack.empty() ||
           !Semantics.ExtnameUndeclaredIdentifiers.empty() ||
           Compiler.getPreprocessor()
               .getHeaderSearchInfo()
               .HasIncludeAliasMap();
  }

  /// A filter matches a name as it was spelled, and a clean one is stored.
  bool renamesFile() const {
    const SourceManager &Sources = Compiler.getSourceManager();
    return std::any_of(Sources.fileinfo_begin(), Sources.fileinfo_end(),
                       [](const auto &File) {
                         SmallString<256> Name = File.first.getName();
                         return llvm::sys::path::is_relative(Name) ||
                                llvm::sys::path::remove_dots(Name);
                       });
  }

  /// Such types are numbered in the order in which the code generator meets
  /// them, and it meets only those of a preamble that the unit uses.
  static bool numbersUnnamedType(const Decl &Declared, MangleContext &Mangler) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(Declared))
      return any_of(cast<DeclContext>(Declared).decls(), [&](const Decl *Each) {
        return numbersUnnamedType(*Each, Mangler);
      });
    const auto *Function = dyn_cast<FunctionDecl>(&Declared);
    const auto *Data = dyn_cast<VarDecl>(&Declared);
    if (!(Function ? Function->doesThisDeclarationHaveABody() : !!Data) ||
        Declared.isTemplated())
      return false;
    const auto &Named = cast<NamedDecl>(Declared);
    if (Named.isExternallyVisible() || !Mangler.shouldMangleDeclName(&Named))
      return false;
    std::string Symbol;
    llvm::raw_string_ostream OS(Symbol);
    Mangler.mangleName(Function ? globalDeclOf(*Function) : Data, OS);
    return StringRef(Symbol).contains("$_");
  }

  CompilerInstance &Compiler;
  const AnalysisOptions &Options;
  bool &Found;
  std::vector<const Decl *> GivenToGenerator;
};

} // namespace

std::unique_ptr<ASTConsumer> createHazardWatch(CompilerInstance &Compiler,
                                               const AnalysisOptions &Options,
                                               bool &Found) {
  Preprocessor &Tokens = Compiler.getPreprocessor();
  watchForClock(Tokens, Found);
  Tokens.addPPCallbacks(std::make_unique<MacroWatch>(Tokens, Found));
  return std::make_unique<HazardWatch>(Compiler, Options, Found);
}

} // namespace awaitlens
