#include "Policy/Policy.h"
#include "Policy/Identity.h"
#include "Policy/NoLint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

namespace awaitlens {

llvm::Error validateChecks(llvm::StringRef Checks) {
  for (const CheckGlob &Glob : parseCheckGlobs(Checks))
    if (std::optional<std::string> Mistake = Glob.mistake())
      return llvm::createStringError("--checks: " + *Mistake);
  return llvm::Error::success();
}

static RuleSetting settingOf(Rule Kind, const LintSettings &Settings,
                             llvm::ArrayRef<CheckGlob> Checks) {
  auto Configured = Settings.Rules.find(Kind);
  RuleSetting Setting = Configured == Settings.Rules.end()
                            ? RuleSetting{isOnByDefault(Kind)}
                            : Configured->second;
  Setting.Enabled = isEnabledBy(Checks, Kind).value_or(Setting.Enabled);
  return Setting;
}

bool isChecked(Rule Kind, llvm::StringRef Path, const Config &Governing,
               llvm::StringRef Checks) {
  return !Governing.excludes(Path) &&
         settingOf(Kind, Governing.lintSettingsFor(Path),
                   parseCheckGlobs(Checks))
             .Enabled;
}

llvm::Expected<Selection> selectFindings(std::vector<Finding> Findings,
                                         const PolicyOptions &Options,
                                         ConfigFinder &Configs,
                                         EditedSources Sources) {
  if (llvm::Error Invalid = validateChecks(Options.Checks))
    return std::move(Invalid);
  std::vector<CheckGlob> Checks = parseCheckGlobs(Options.Checks);
  std::map<std::string, NoLintComments> Comments;
  auto IsSuppressedAt = [&](Rule Kind, const Location &Where) {
    return Comments
        .try_emplace(Where.File, Where.File, Sources.lines(Where.File))
        .first->second.suppresses(Kind, Where);
  };
  Selection Selected;
  for (Finding &Found : Findings) {
    std::string Path = Configs.absolutePath(Found.Where.File);
    llvm::Expected<const Config &> Governing = Configs.forFile(Path);
    if (!Governing)
      return Governing.takeError();
    LintSettings Settings = Governing->lintSettingsFor(Path);
    RuleSetting Setting = settingOf(Found.Kind, Settings, Checks);
    bool Shown =
        !Found.Strict || Options.Strict || Settings.Strict.value_or(false);
    if (!Setting.Enabled) {
      Selected.TurnedOff += Shown && isOnByDefault(Found.Kind);
    } else if (Governing->excludes(Path)) {
      Selected.Excluded += Shown;
    } else if (IsSuppressedAt(Found.Kind, Found.Where) ||
               llvm::any_of(Found.Macros,
                            std::bind_front(IsSuppressedAt, Found.Kind))) {
      Selected.Suppressed += Shown;
    } else if (!Shown) {
      ++Selected.Unproven;
    } else {
      Found.Level = Setting.Level.value_or(Found.Level);
      Selected.Findings.push_back(std::move(Found));
    }
  }
  for (const NoLintComments &InFile : llvm::make_second_range(Comments))
    llvm::append_range(Selected.Warnings, InFile.warnings());
  assignFingerprints(Selected.Findings);
  return Selected;
}

void assignFingerprints(std::vector<Finding> &Findings) {
  constexpr size_t DigestBytes = 16;
  llvm::sort(Findings);
  // Findings that are alike but for their lines are told apart by their order.
  std::map<std::string, unsigned> Seen;
  for (Finding &Found : Findings) {
    std::string Key = identity(Found);
    unsigned Ordinal = Seen[Key]++;
    auto Digest = llvm::SHA256::hash(
        llvm::arrayRefFromStringRef(Key + '\0' + std::to_string(Ordinal)));
    Found.Fingerprint = llvm::toHex(
        llvm::ArrayRef(Digest).take_front(DigestBytes), /*LowerCase=*/true);
  }
}

} // namespace awaitlens
