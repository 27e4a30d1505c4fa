#include "Driver/Installation.h"

#include "Driver/Paths.h"
#include "Layout/RunCompiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VersionTuple.h"

using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace {

std::vector<std::string> entriesOf(const std::string &Folder) {
  std::vector<std::string> Entries;
  std::error_code Cause;
  for (fs::directory_iterator Each(Folder, Cause), End; !Cause && Each != End;
       Each.increment(Cause))
    Entries.push_back(Each->path());
  llvm::sort(Entries);
  return Entries;
}

/// Of a folder such as lib/gcc/x86_64-linux-gnu/12-posix.
llvm::VersionTuple versionOf(StringRef Folder) {
  llvm::VersionTuple Version;
  return Version.tryParse(path::filename(Folder).split('-').first)
             ? llvm::VersionTuple()
             : Version;
}

/// With a Major of 0, the newest.
std::optional<std::string> pickVersion(std::vector<std::string> Folders,
                                       unsigned Major) {
  std::erase_if(Folders, [&](StringRef Each) {
    return versionOf(Each).empty() ||
           (Major && versionOf(Each).getMajor() != Major);
  });
  if (Folders.empty())
    return std::nullopt;
  return *std::ranges::max_element(Folders, {}, versionOf);
}

/// PREFIX/lib/gcc/TRIPLE/VERSION. One prefix may hold several of each.
std::optional<std::string> findGccFolder(const std::string &Prefix,
                                         StringRef Target, unsigned Major) {
  std::vector<std::string> Triples, Folders;
  for (const char *Parent : {"/lib/gcc", "/lib64/gcc", "/lib/gcc-cross"})
    llvm::append_range(Triples, entriesOf(Prefix + Parent));
  for (const std::string &Each : Triples)
    if (crossTarget(path::filename(Each)) == Target ||
        (Target.empty() && Triples.size() == 1))
      llvm::append_range(Folders, entriesOf(Each));
  return pickVersion(std::move(Folders), Major);
}

std::vector<Flag> flagsForGccFolder(const std::string &Prefix,
                                    const std::string &Folder) {
  std::vector<Flag> Flags = {{"--gcc-install-dir=" + Folder}};
  StringRef Triple = path::filename(path::parent_path(Folder));
  for (const char *Name : {"sysroot", "sys-root", "libc"})
    if (std::string Root = (Prefix + "/" + Triple + "/" + Name).str();
        fs::is_directory(Root))
      Flags.push_back({"--sysroot=" + Root});
  if (crossTarget(Triple).empty() && Prefix != "/usr")
    Flags.push_back({"-idirafter", Prefix + "/include"});
  return Flags;
}

void inspectClang(const std::string &Prefix, Installation &Found) {
  std::vector<std::string> Resources = entriesOf(Prefix + "/lib/clang");
  llvm::append_range(Resources, entriesOf(Prefix + "/lib64/clang"));
  std::optional<std::string> Own =
      pickVersion(std::move(Resources), Found.Major);
  if (!Own)
    return;
  Found.Major = versionOf(*Own).getMajor();
  // The driver finds libc++ from there. A configuration file could load code.
  Found.HeaderFlags = {{"-ccc-install-dir", Prefix + "/bin"},
                       {"--no-default-config"},
                       {"-idirafter", *Own + "/include"}};
  if (std::optional<std::string> Gcc = findGccFolder(Prefix, Found.Target, 0);
      Gcc && Prefix != "/usr")
    llvm::append_range(*Found.HeaderFlags, flagsForGccFolder(Prefix, *Gcc));
}

void inspectGcc(const std::string &Prefix, Installation &Found) {
  std::optional<std::string> Folder =
      findGccFolder(Prefix, Found.Target, Found.Major);
  if (!Folder)
    return;
  Found.Family = CompilerFamily::Gcc;
  Found.Version = versionOf(*Folder).getAsString();
  Found.Major = versionOf(*Folder).getMajor();
  Found.Target = crossTarget(path::filename(path::parent_path(*Folder)));
  Found.HeaderFlags = flagsForGccFolder(Prefix, *Folder);
  Found.HeaderFlags->push_back({"-stdlib=libstdc++"});
  Found.HeaderFlags->push_back({"-idirafter", *Folder + "/include"});
}

/// Clang's own headers, such as the intrinsics, stand in the place of the
/// compiler's. Those come last, for what Clang lacks: omp.h, quadmath.h.
std::vector<Flag> flagsForSearchList(StringRef List) {
  std::vector<Flag> Flags = {{"-nostdlibinc"}};
  std::string Own;
  for (StringRef Line : llvm::split(List.trim(), '\n')) {
    std::string Folder = Line.trim().str();
    if (Own.empty() && fs::exists(Folder + "/stdarg.h"))
      Own = Folder;
    else if (!Folder.empty())
      Flags.push_back(
          {Own.empty() ? "-stdlib++-isystem" : "-idirafter", Folder});
  }
  if (!Own.empty())
    Flags.push_back({"-idirafter", Own});
  return Flags;
}

} // namespace

Installation inspectInstallation(const Compiler &Builder) {
  Installation Found{.Family = Builder.Family,
                     .Major = Builder.Major,
                     .Target = Builder.Target};
  std::string Real = Builder.Path.empty() ? "" : realPath(Builder.Path);
  // Behind a wrapper such as ccache, the folders say nothing.
  if (!hasCompilerName(Real))
    return Found;
  std::string Prefix = path::parent_path(path::parent_path(Real)).str();
  if (Found.Family == CompilerFamily::Clang)
    inspectClang(Prefix, Found);
  else
    inspectGcc(Prefix, Found);
  return Found;
}

llvm::Expected<Installation> askCompiler(const CompilerProgram &Program,
                                         llvm::ArrayRef<std::string> Flags) {
  std::vector<std::string> Arguments = Flags;
  Arguments.insert(Arguments.end(), {"-E", "-v", "-x", "c++", "/dev/null"});
  llvm::Expected<std::string> Printed = runCompiler(Program, "/", Arguments);
  if (!Printed)
    return Printed.takeError();
  static const llvm::Regex Banner("^(gcc|.*clang) version (([0-9]+)[0-9.]*)",
                                  llvm::Regex::Newline);
  StringRef Text = *Printed;
  llvm::SmallVector<StringRef> Parts;
  Installation Found;
  if (!Banner.match(Text, &Parts) || !llvm::to_integer(Parts[3], Found.Major))
    return llvm::createStringError(Program.Path + " is neither GCC nor Clang");
  Found.Family =
      Parts[1] == "gcc" ? CompilerFamily::Gcc : CompilerFamily::Clang;
  Found.Version = Parts[2];
  Found.Target = crossTarget(Text.split("Target: ").second.split('\n').first);
  Found.HeaderFlags =
      flagsForSearchList(Text.split("#include <...> search starts here:")
                             .second.split("End of search list.")
                             .first);
  // Clang reads CPATH itself, and its folders hold no system headers.
  for (StringRef Folder : llvm::split(StringRef(std::getenv("CPATH")), ':'))
    std::erase(*Found.HeaderFlags, Flag{"-stdlib++-isystem", Folder.str()});
  return Found;
}

} // namespace awaitlens
