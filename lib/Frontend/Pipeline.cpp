#include "Frontend/Pipeline.h"

#include "Frontend/Consumers.h"
#include "Layout/Observer.h"
#include "Layout/PassFilter.h"
#include "Layout/Scratch.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include <mutex>

using namespace clang;

namespace awaitlens {
namespace {

/// LLVM's own handler would end the process.
struct ErrorForwarder : llvm::DiagnosticHandler {
  explicit ErrorForwarder(CompilerInstance &Compiler) : Compiler(Compiler) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &Reported) override {
    if (Reported.getSeverity() == llvm::DS_Error) {
      std::string Text;
      llvm::raw_string_ostream Stream(Text);
      llvm::DiagnosticPrinterRawOStream Printer(Stream);
      Reported.print(Printer);
      reportError(Compiler, Text);
    }
    return true;
  }

  CompilerInstance &Compiler;
};

/// -mllvm options such as -inline-threshold change frames.
bool applyLlvmOptions(CompilerInstance &Compiler) {
  std::vector<const char *> Words = {"-mllvm"};
  for (const std::string &Each : Compiler.getFrontendOpts().LLVMArgs)
    Words.push_back(Each.c_str());
  std::string Errors;
  llvm::raw_string_ostream Stream(Errors);
  if (llvm::cl::ParseCommandLineOptions(Words.size(), Words.data(), "",
                                        &Stream))
    return true;
  reportError(Compiler, Errors);
  return false;
}

/// Gives nothing if a function that was skipped turns out to matter.
std::optional<ObservedUnit> optimise(CompilerInstance &Compiler,
                                     llvm::Module &Code,
                                     ArrayRef<std::string> Wanted,
                                     bool SkipFunctions, StackUses *Stacks) {
  ObservedUnit Seen;
  Code.getContext().setDiagnosticHandler(
      std::make_unique<ErrorForwarder>(Compiler));

  PassFilter Filter(Code, Wanted, SkipFunctions);
  CodeGenOptions Options = Compiler.getCodeGenOpts();
  Options.PassBuilderCallbacks.emplace_back([&](llvm::PassBuilder &Builder) {
    auto &Callbacks = *Builder.getPassInstrumentationCallbacks();
    if (!Stacks)
      Filter.install(Callbacks);
    observeFrames(Callbacks, Seen);
  });
  Scratch Folder;
  std::string Usage;
  if (Stacks) {
    if (llvm::Error Cause = Folder.create()) {
      reportError(Compiler, toString(std::move(Cause)));
      return Seen;
    }
    // The back end reads the compiler's own options.
    Compiler.getCodeGenOpts().StackUsageOutput = Usage = Folder.file("unit.su");
  }
  emitBackendOutput(Compiler, Options,
                    Compiler.getTarget().getDataLayoutString(), &Code,
                    Stacks ? Backend_EmitMCNull : Backend_EmitNothing,
                    Compiler.getVirtualFileSystemPtr(),
                    std::make_unique<llvm::raw_null_ostream>());
  // There is no file when no function is emitted.
  if (Stacks)
    if (auto Written = llvm::MemoryBuffer::getFile(Usage))
      *Stacks = readClangStackUsage((*Written)->getBuffer());
  if (Filter.skippedTooMuch())
    return std::nullopt;
  return Seen;
}

} // namespace

void registerTargets() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmParsers();
    llvm::InitializeAllAsmPrinters();
  });
}

ObservedUnit runPipeline(CompilerInstance &Compiler, llvm::Module &Code,
                         ArrayRef<std::string> Wanted, StackUses *Stacks) {
  if (llvm::none_of(Wanted, [&](StringRef Symbol) {
        return Code.getFunction(Symbol) != nullptr;
      }))
    return {};

  bool HasLlvmOptions = !Compiler.getFrontendOpts().LLVMArgs.empty();
  llvm::scope_exit ResetOptions([&] {
    if (HasLlvmOptions)
      llvm::cl::ResetAllOptionOccurrences();
  });
  if (HasLlvmOptions && !applyLlvmOptions(Compiler))
    return {};
  if (Stacks || Compiler.getCodeGenOpts().OptimizationLevel == 0)
    return *optimise(Compiler, Code, Wanted, /*SkipFunctions=*/false, Stacks);

  // Unlike a clone, bitcode keeps the order of uses, which passes can see.
  SmallString<0> Saved;
  llvm::raw_svector_ostream Stream(Saved);
  llvm::WriteBitcodeToFile(Code, Stream, /*ShouldPreserveUseListOrder=*/true);
  if (std::optional<ObservedUnit> Seen =
          optimise(Compiler, Code, Wanted, /*SkipFunctions=*/true, nullptr))
    return std::move(*Seen);
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Copy = cantFail(
      llvm::parseBitcodeFile({Saved, Code.getModuleIdentifier()}, Context));
  return *optimise(Compiler, *Copy, Wanted, /*SkipFunctions=*/false, nullptr);
}

} // namespace awaitlens
