#include "Frontend/LoadPreamble.h"

#include "Extract/EveryCoroutine.h"
#include "Extract/Syntax.h"
#include "Frontend/LeadingIncludes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Clang shows a template's specialisations, but not the sets that hold them.
template <typename Template> struct SetsOf : Template {
  static auto &full(const Template &Of) {
    return call(Of, &SetsOf::getSpecializations);
  }
  static auto &partial(const Template &Of) {
    return call(Of, &SetsOf::getPartialSpecializations);
  }
  template <typename Set>
  static Set &call(const Template &Of, Set &(Template::*Get)() const) {
    return (Of.*Get)();
  }
};

const Decl *declarationOf(const Decl *Special) { return Special; }
const Decl *declarationOf(const FunctionTemplateSpecializationInfo *Special) {
  return Special->getFunction()->getCanonicalDecl();
}

/// Clang lists declarations in the order in which it happens to load them. The
/// order of a result follows those lists, so this reader gives them as a parse
/// would have made them.
class PreambleReader : public ASTReader, public KnownCoroutines {
public:
  PreambleReader(CompilerInstance &Compiler, const PreambleNotes &Notes)
      : ASTReader(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                  &Compiler.getASTContext(), Compiler.getPCHContainerReader(),
                  Compiler.getCodeGenOpts(), /*Extensions=*/{},
                  /*isysroot=*/"", DisableValidationForModuleKind::PCH),
        Notes(Notes) {}

  std::vector<const FunctionDecl *> loadCoroutines() override {
    std::vector<const FunctionDecl *> Loaded;
    Loaded.reserve(Notes.Coroutines.size());
    for (uint32_t Id : Notes.Coroutines)
      Loaded.push_back(cast<FunctionDecl>(GetDecl(globalId(Id))));
    return Loaded;
  }

  using ASTReader::LoadExternalSpecializations;
  bool LoadExternalSpecializations(const Decl *Template,
                                   bool OnlyPartial) override {
    bool FoundNew =
        ASTReader::LoadExternalSpecializations(Template, OnlyPartial);
    // Asking for a set comes back here.
    if (IsSorting)
      return FoundNew;
    if (const auto *Class = dyn_cast<ClassTemplateDecl>(Template))
      sortSets(*Class, OnlyPartial);
    else if (const auto *Data = dyn_cast<VarTemplateDecl>(Template))
      sortSets(*Data, OnlyPartial);
    else
      sortSets(*cast<FunctionTemplateDecl>(Template), OnlyPartial);
    return FoundNew;
  }

  /// Fields that are loaded alone end up behind the other members. That matters
  /// where they have code of their own.
  void FindExternalLexicalDecls(const DeclContext *Scope,
                                llvm::function_ref<bool(Decl::Kind)> IsWanted,
                                SmallVectorImpl<Decl *> &Found) override {
    ASTReader::FindExternalLexicalDecls(Scope, IsWanted, Found);
    auto HasCode = [](const Decl *Each) {
      const auto *Field = dyn_cast<FieldDecl>(Each);
      return Field && Field->hasInClassInitializer();
    };
    if (IsWanted(Decl::CXXMethod) || none_of(Found, HasCode))
      return;
    Found.clear();
    Scope->setHasExternalLexicalStorage(false);
    ASTReader::FindExternalLexicalDecls(
        Scope, [](Decl::Kind) { return true; }, Found);
  }

private:
  GlobalDeclID globalId(uint32_t Id) {
    serialization::ModuleFile &File = getModuleManager().getPrimaryModule();
    return getGlobalDeclID(File, LocalDeclID::get(*this, File, Id));
  }

  /// The unit's own come last.
  size_t rankOf(const Decl &Special) {
    if (Ranks.empty())
      for (auto [Rank, Id] : llvm::enumerate(Notes.Specialisations))
        Ranks.try_emplace(globalId(Id), Rank);
    return Ranks.lookup_or(Special.getGlobalID(), SIZE_MAX);
  }

  template <typename Template>
  void sortSets(const Template &Of, bool OnlyPartial) {
    llvm::SaveAndRestore Sorting(IsSorting, true);
    if constexpr (!std::is_same_v<Template, FunctionTemplateDecl>)
      sortSet(SetsOf<Template>::partial(Of));
    if (!OnlyPartial)
      sortSet(SetsOf<Template>::full(Of));
  }

  template <typename Node> void sortSet(llvm::FoldingSetVector<Node> &Set) {
    auto Rank = [&](const Node *Each) { return rankOf(*declarationOf(Each)); };
    auto Nodes = llvm::to_vector(llvm::make_pointer_range(Set));
    if (std::ranges::is_sorted(Nodes, {}, Rank))
      return;
    std::ranges::stable_sort(Nodes, {}, Rank);
    Set.clear();
    for (Node *Each : Nodes) {
      Each->SetNextInBucket(nullptr);
      Set.InsertNode(Each);
    }
  }

  const PreambleNotes &Notes;
  llvm::DenseMap<GlobalDeclID, size_t> Ranks;
  bool IsSorting = false;
};

} // namespace

bool loadPreamble(CompilerInstance &Compiler, const Preamble &Start) {
  const SourceManager &Sources = Compiler.getSourceManager();
  StringRef Text = Sources.getBufferData(Sources.getMainFileID());
  std::vector<StringRef> Includes = leadingIncludes(Text);
  Includes.resize(Start.Notes.Includes.size());
  if (!llvm::equal(Includes, Start.Notes.Includes))
    return false;

  auto Reader =
      llvm::makeIntrusiveRefCnt<PreambleReader>(Compiler, Start.Notes);
  Compiler.getASTContext().setExternalSource(Reader);
  Compiler.setASTReader(Reader);
  StringRef Name = "/awaitlens-preamble.pch";
  Reader->addInMemoryBuffer(
      Name, llvm::MemoryBuffer::getMemBuffer(Start.Ast, Name,
                                             /*RequiresNullTerminator=*/false));
  if (Reader->ReadAST(Name, serialization::MK_Preamble, SourceLocation(),
                      ASTReader::ARR_None) != ASTReader::Success)
    return false;
  Preprocessor &Tokens = Compiler.getPreprocessor();
  Tokens.setCounterValue(Start.Notes.Counter);
  // The macros of the command line are in it, and a header may have changed
  // one.
  Tokens.setPredefines("");
  if (!Includes.empty())
    Tokens.setSkipMainFilePreamble(Includes.back().end() - Text.begin(),
                                   /*StartOfLine=*/false);
  return true;
}

} // namespace awaitlens
