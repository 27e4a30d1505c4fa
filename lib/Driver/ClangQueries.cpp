#include "Driver/ClangQueries.h"

#include "Frontend/Invocation.h"
#include "clang/Basic/FileManager.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/PCHContainerOperations.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace awaitlens {
namespace {

struct Silence {
  DiagnosticOptions Options;
  IgnoringDiagConsumer Ignorer;
  IntrusiveRefCntPtr<DiagnosticsEngine> Engine =
      llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(DiagnosticIDs::create(),
                                                   Options, &Ignorer,
                                                   /*ShouldOwnClient=*/false);
};

} // namespace

bool clangAccepts(llvm::ArrayRef<std::string> Flags) {
  std::vector<const char *> Words = {"clang++", "-w", "input.cpp"};
  for (const std::string &Flag : Flags)
    Words.push_back(Flag.c_str());
  Silence Quiet;
  CreateInvocationOptions How;
  How.Diags = Quiet.Engine;
  How.VFS = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  return createInvocation(Words, How) && !Quiet.Engine->hasErrorOccurred();
}

bool isBuiltinClang(const std::string &Program) {
  return llvm::sys::fs::equivalent(Program, builtinClang());
}

std::string sourceOfPrecompiledHeader(const std::string &File) {
  Silence Quiet;
  FileManager Files{FileSystemOptions()};
  return ASTReader::getOriginalSourceFile(File, Files, RawPCHContainerReader(),
                                          *Quiet.Engine);
}

} // namespace awaitlens
