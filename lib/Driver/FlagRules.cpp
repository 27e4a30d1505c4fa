#include "Driver/FlagRules.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang::options;

namespace awaitlens {
namespace {

/// The -f flags of either compiler that load code, write files, replace the
/// compilation, rename sources or dress up diagnostics.
constexpr llvm::StringLiteral IrrelevantFeatures[] = {
    "ansi-escape",
    "builtin-module-map",
    "callgraph-info",
    "caret-",
    "color-",
    "compare-debug",
    "coverage-",
    "crash-diagnostics",
    "cxx-modules",
    "debug-",
    "deps-",
    "diagnostics-",
    "directives-only",
    "driver-only",
    "dump-",
    "embed-",
    "file-compilation-dir",
    "file-prefix-map",
    "implicit-module",
    "ltrans",
    "macro-prefix-map",
    "max-errors",
    "mem-report",
    "message-length",
    "module",
    "offload",
    "opt-info",
    "optimization-record",
    "pass-plugin",
    "pch-",
    "plugin",
    "preprocessed",
    "proc-stat-report",
    "profile-arcs",
    "profile-note",
    "resolution",
    "save-optimization-record",
    "self-test",
    "stack-usage",
    "syntax-only",
    "test-coverage",
    "thin",
    "time-",
    "use-ld",
    "wpa"};

constexpr llvm::StringLiteral GccFeatures[] = {"aggressive-loop",
                                               "analyzer",
                                               "canonical-system-headers",
                                               "concepts",
                                               "conserve-stack",
                                               "constexpr-",
                                               "devirtualize",
                                               "graphite",
                                               "gnu-unique",
                                               "harden",
                                               "implicit-",
                                               "ipa-",
                                               "ira-",
                                               "isolate-",
                                               "lifetime-dse",
                                               "loop-",
                                               "partial-inlining",
                                               "reorder-",
                                               "sched",
                                               "strict-volatile",
                                               "track-macro",
                                               "tree-",
                                               "var-tracking",
                                               "vect-cost-model"};

bool isFeature(llvm::StringRef Flag,
               llvm::ArrayRef<llvm::StringLiteral> Prefixes) {
  if (!Flag.consume_front("-f"))
    return false;
  Flag.consume_front("no-");
  return llvm::any_of(Prefixes, [&](llvm::StringRef Prefix) {
    return Flag.starts_with(Prefix);
  });
}

bool matchesAny(const llvm::opt::Option &Known, std::initializer_list<ID> Ids) {
  return llvm::any_of(Ids, [&](ID Id) { return Known.matches(Id); });
}

} // namespace

bool isIncludeOption(const llvm::opt::Option &Known) {
  return Known.matches(OPT_IncludePath_Group);
}

bool reachesClang(const llvm::opt::Option &Known) {
  if (matchesAny(Known, {OPT_fmodule_file, OPT_fprebuilt_module_path}))
    return true;
  llvm::StringRef Name = Known.getPrefixedName();
  if (isIrrelevant(Name) || Known.hasFlag(LinkerInput) ||
      matchesAny(Known, {OPT_Action_Group, OPT_Link_Group, OPT_offload_Group,
                         OPT_cuda_Group, OPT_hip_Group, OPT_sycl_Group,
                         OPT_gfortran_Group, OPT_pedantic_Group,
                         OPT_clang_ignored_f_Group, OPT_clang_ignored_m_Group,
                         OPT_clang_ignored_gcc_optimization_f_Group}))
    return false;
  return Name.starts_with("-f") || Name.starts_with("-target-") ||
         Name.starts_with("-disable-") ||
         matchesAny(Known, {OPT_IncludePath_Group,
                            OPT_m_Group,
                            OPT_O_Group,
                            OPT_D,
                            OPT_U,
                            OPT_undef,
                            OPT_F,
                            OPT_std_EQ,
                            OPT_ansi,
                            OPT_stdlib_EQ,
                            OPT_trigraphs,
                            OPT_pthread,
                            OPT_target,
                            OPT_arch,
                            OPT__sysroot_EQ,
                            OPT_gcc_toolchain,
                            OPT_gcc_install_dir_EQ,
                            OPT_gcc_triple_EQ,
                            OPT_nostdinc,
                            OPT_nostdincxx,
                            OPT_nostdlibinc,
                            OPT_nobuiltininc,
                            OPT_embed_dir_EQ,
                            OPT_vfsoverlay,
                            OPT_pg});
}

bool reachesGcc(const llvm::opt::Option &Known) {
  return matchesAny(Known,
                    {OPT_D, OPT_U, OPT_undef, OPT_I, OPT_isystem, OPT_iquote,
                     OPT_idirafter, OPT_isysroot, OPT_include, OPT_imacros,
                     OPT_nostdinc, OPT_nostdincxx, OPT_std_EQ, OPT_pthread});
}

bool reachesGcc(llvm::StringRef Flag) {
  constexpr llvm::StringLiteral LinkTime[] = {"lto", "fat-lto"};
  return (Flag.starts_with("-f") || Flag.starts_with("-m") ||
          Flag.starts_with("-O") || Flag.starts_with("-Wno-") ||
          Flag == "-ansi") &&
         !isIrrelevant(Flag) && !isProfileFlag(Flag) &&
         !isFeature(Flag, LinkTime);
}

bool isDialectFlag(llvm::StringRef Flag) {
  constexpr llvm::StringLiteral Dialects[] = {"range-for-ext-temps"};
  return isFeature(Flag, Dialects);
}

bool isProfileFlag(llvm::StringRef Flag) {
  constexpr llvm::StringLiteral Profiles[] = {"auto-profile", "profile"};
  return isFeature(Flag, Profiles);
}

bool isIrrelevant(llvm::StringRef Flag) {
  return isFeature(Flag, IrrelevantFeatures) || Flag.starts_with("-g") ||
         llvm::is_contained({"-wrapper", "-aux-info"}, Flag);
}

bool looksLikeGccFlag(llvm::StringRef Flag) {
  return isFeature(Flag, GccFeatures);
}

} // namespace awaitlens
