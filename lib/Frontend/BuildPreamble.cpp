#include "Frontend/BuildPreamble.h"

#include "Extract/Catalogue.h"
#include "Extract/EveryCoroutine.h"
#include "Frontend/BodySkipping.h"
#include "Frontend/PreambleHazards.h"
#include "Frontend/PreambleSource.h"
#include "Frontend/UserFiles.h"
#include "Frontend/UserTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Lists the specialisations as they are made.
struct SpecialisationLog : ASTConsumer, ASTMutationListener {
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void AddedCXXTemplateSpecialization(
      const ClassTemplateDecl *,
      const ClassTemplateSpecializationDecl *Class) override {
    Made.push_back(Class);
  }
  void AddedCXXTemplateSpecialization(
      const VarTemplateDecl *,
      const VarTemplateSpecializationDecl *Data) override {
    Made.push_back(Data);
  }
  void AddedCXXTemplateSpecialization(const FunctionTemplateDecl *,
                                      const FunctionDecl *Function) override {
    Made.push_back(Function->getCanonicalDecl());
  }

  std::vector<const Decl *> Made;
};

bool declaresHandle(const Sema &Semantics) {
  const NamespaceDecl *Std = Semantics.getStdNamespace();
  return Std && !Std->lookup(&Semantics.Context.Idents.get("coroutine_handle"))
                     .empty();
}

class PreambleWriter : public PCHGenerator {
public:
  PreambleWriter(CompilerInstance &Compiler, const AnalysisOptions &Options,
                 const SpecialisationLog &Log, BuiltPreamble &Built)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"",
                     std::make_shared<PCHBuffer>(), Compiler.getCodeGenOpts(),
                     /*Extensions=*/{}, /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false),
        Compiler(Compiler), Options(Options), Log(Log), Built(Built),
        Models(Options.Models) {
    Compiler.getFrontendOpts().SkipFunctionBodies = skipsBodies(Options);
  }

  bool shouldSkipFunctionBody(Decl *Declared) override {
    return maySkipBody(*Declared, Models);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *Each : Group)
      Templates.note(*Each);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (!isComplete())
      return;
    Built.Ast = std::move(getPCH());
    Built.Notes = {.Sources = digestUserFiles(Context.getSourceManager(),
                                              Options.Root, MainFile::LeftOut),
                   .Counter = Compiler.getPreprocessor().getCounterValue(),
                   .DeclaresHandle = declaresHandle(Compiler.getSema()),
                   .HasUserTemplates = Templates.written().HasAny,
                   .ExtendsLibrary = Templates.written().ExtendsLibrary,
                   .Specialisations = idsOf(Log.Made),
                   .Coroutines = idsOf(everyCoroutine(Context))};
  }

private:
  template <typename Range> std::vector<uint32_t> idsOf(const Range &Decls) {
    std::vector<uint32_t> Ids;
    for (const Decl *Each : Decls)
      if (getWriter().wasDeclEmitted(Each))
        Ids.push_back(getWriter().getDeclID(Each).getLocalDeclIndex());
    return Ids;
  }

  CompilerInstance &Compiler;
  const AnalysisOptions &Options;
  const SpecialisationLog &Log;
  BuiltPreamble &Built;
  Catalogue Models;
  UserTemplates Templates;
};

struct BuildAction : ASTFrontendAction {
  explicit BuildAction(const AnalysisOptions &Options) : Options(Options) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    keepForcedHeadersTheUsers(Compiler.getPreprocessor());
    auto Log = std::make_unique<SpecialisationLog>();
    std::vector<std::unique_ptr<ASTConsumer>> Stages;
    Stages.push_back(
        std::make_unique<PreambleWriter>(Compiler, Options, *Log, Built));
    Stages.push_back(std::move(Log));
    Stages.push_back(createHazardWatch(Compiler, Options, HasHazard));
    return std::make_unique<MultiplexConsumer>(std::move(Stages));
  }

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  const AnalysisOptions &Options;
  BuiltPreamble Built;
  bool HasHazard = false;
};

} // namespace

std::optional<BuiltPreamble>
buildPreamble(const UnitCommand &Command, const AnalysisOptions &Options,
              ArrayRef<std::string> Includes,
              const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  BuildAction Build(Options);
  if (!runOnIncludes(Build, Command, Includes, Files) || Build.HasHazard)
    return std::nullopt;
  Build.Built.Notes.Includes = Includes;
  return std::move(Build.Built);
}

} // namespace awaitlens
