// The options that every command with an INPUT shares, and their values.
#ifndef AWAITLENS_TOOL_INPUTOPTIONS_H
#define AWAITLENS_TOOL_INPUTOPTIONS_H

#include "Arguments.h"
#include "Driver/Run.h"

namespace awaitlens {

/// Own, then the options of INPUT, of the rules and of the run.
std::vector<OptionGroup> withInputOptions(std::vector<Option> Own);
/// --checks, --strict, --max-frame-size and --config.
OptionGroup ruleOptions();
Option rootOption();
Option builtinClangOption();

/// Fails on an option that only an analysis could follow.
llvm::Error checkFitsSavedResult(const Arguments &Given);

llvm::Expected<ProjectInput>
readProjectInput(const Arguments &Given, llvm::ArrayRef<std::string> Paths);
/// Changes only what the command line names.
llvm::Error readRuleSettings(const Arguments &Given, RuleSettings &Settings);
llvm::Expected<RunOptions> readRunOptions(const Arguments &Given);

} // namespace awaitlens

#endif
