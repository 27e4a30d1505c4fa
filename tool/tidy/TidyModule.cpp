// The lifetime rules as clang-tidy checks, for `clang-tidy --load`.
#include "Config/BuiltinModels.h"
#include "Config/ConfigFinder.h"
#include "Config/Spelling.h"
#include "Driver/Fixes.h"
#include "Driver/Paths.h"
#include "Extract/Extract.h"
#include "Reparse.h"
#include "Report/Wording.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;
using namespace clang::tidy;

namespace awaitlens {
namespace {

/// The checks of one unit share one analysis, which the first of them runs.
using SharedFindings = std::optional<std::vector<Finding>>;

SourceLocation locate(const Location &Where, const SourceManager &Sources) {
  OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(Where.File);
  if (!File || Where.Line == 0)
    return {};
  return Sources.translateFileLineCol(*File, Where.Line,
                                      std::max(Where.Column, 1U));
}

class RuleCheck : public ClangTidyCheck {
public:
  RuleCheck(StringRef Name, ClangTidyContext *Tidy, Rule Kind,
            std::shared_ptr<SharedFindings> Findings)
      : ClangTidyCheck(Name, Tidy), Tidy(*Tidy), Kind(Kind),
        Strict(Options.get("Strict", false)), Findings(std::move(Findings)) {}

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.Coroutines;
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "Strict", Strict);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    // `awaitlens-*` gives lint's default rules; the others have to be named.
    if (isOnByDefault(Kind) ||
        StringRef(Tidy.getOptions().Checks.value_or("")).contains(getID()))
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Given,
                           Preprocessor *) override {
    Tokens = Given;
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Unit) override {
    if (Unit.Context->getDiagnostics().hasUncompilableErrorOccurred())
      return;
    if (!*Findings)
      *Findings = analyse(*Unit.Context);
    for (const Finding &Found : **Findings)
      if (Found.Kind == Kind && (Strict || !Found.Strict))
        report(Found, *Unit.SourceManager);
  }

private:
  std::vector<Finding> analyse(ASTContext &Context) {
    std::string File = realPath(Tidy.getCurrentFile());
    ConfigFinder Configs("/");
    llvm::Expected<const Config &> Governing = Configs.forFile(File);
    if (!Governing) {
      diag("%0", DiagnosticIDs::Error) << toString(Governing.takeError());
      return {};
    }
    // Without a root, every path in a finding is absolute.
    AnalysisOptions Asked{.Frames = false,
                          .SystemHeaders =
                              Tidy.getOptions().SystemHeaders.value_or(false),
                          .Models = withBuiltinModels(Governing->Models)};
    Extraction Extracted = extractAndLink(Context, Asked);
    for (const UncheckedFunction &Each : Extracted.Unchecked)
      diag(locate(Each.Where, Context.getSourceManager()), "%0",
           DiagnosticIDs::Remark)
          << describeUnchecked(Each);
    addFixes(Extracted.Findings, Context, Asked, File);
    return std::move(Extracted.Findings);
  }

  /// No other unit can be tried, so a fix must stay within the main file.
  void addFixes(std::vector<Finding> &All, ASTContext &Context,
                const AnalysisOptions &Asked, const std::string &File) {
    AnalysisOptions Repairing = Asked;
    llvm::copy_if(All, std::back_inserter(Repairing.ToRepair),
                  [&](const Finding &Each) {
                    return mayHaveFix(Each) && (Strict || !Each.Strict);
                  });
    if (Repairing.ToRepair.empty())
      return;
    chooseFixes(
        All, extractUnit(Context, Repairing).Findings, std::vector(All),
        {"/", {}},
        [&](const SourceTexts &Edited) -> std::optional<std::vector<Finding>> {
          if (Edited.size() != 1 || !Edited.contains(File))
            return std::nullopt;
          return findAfterEdit(*Tokens, Edited.at(File), Asked);
        });
  }

  void report(const Finding &Found, const SourceManager &Sources) {
    SourceLocation Where = locate(Found.Where, Sources);
    // A diagnostic without a place passes every filter, so none is lost.
    if (Where.isInvalid()) {
      diag("%0: %1") << toString(Found.Where) << Found.Message;
      return;
    }
    SmallVector<FixItHint> Hints;
    if (Found.Repair)
      for (const TextEdit &Each : Found.Repair->Edits)
        Hints.push_back(FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(locate(Each.Begin, Sources),
                                          locate(Each.End, Sources)),
            Each.Text));
    diag(Where, "%0") << Found.Message << ArrayRef(Hints);
    for (const Note &Step : Found.Notes) {
      SourceLocation At = locate(Step.Where, Sources);
      diag(At.isValid() ? At : Where, "%0", DiagnosticIDs::Note)
          << Step.Message;
    }
    if (!Found.Advice.empty())
      diag(Where, "%0", DiagnosticIDs::Note) << Found.Advice;
  }

  ClangTidyContext &Tidy;
  Preprocessor *Tokens = nullptr;
  Rule Kind;
  bool Strict;
  std::shared_ptr<SharedFindings> Findings;
};

class AwaitlensModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    // Checks are made for each unit, and the findings end with them.
    auto Current = std::make_shared<std::weak_ptr<SharedFindings>>();
    for (StringRef Name : namesOf<Rule>()) {
      Rule Kind = *fromName<Rule>(Name);
      // It needs code generation, which clang-tidy does not run.
      if (Kind == Rule::FrameTooLarge)
        continue;
      Factories.registerCheckFactory(
          (RulePrefix + Name).str(),
          [Kind, Current](StringRef Check, ClangTidyContext *Tidy) {
            std::shared_ptr<SharedFindings> Findings = Current->lock();
            if (!Findings)
              *Current = Findings = std::make_shared<SharedFindings>();
            return std::make_unique<RuleCheck>(Check, Tidy, Kind, Findings);
          });
    }
  }
};

const ClangTidyModuleRegistry::Add<AwaitlensModule>
    Registration("awaitlens-module", "Lifetime checks for C++20 coroutines.");

} // namespace
} // namespace awaitlens
