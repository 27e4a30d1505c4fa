#include "Driver/Git.h"

#include "Driver/Paths.h"
#include "Driver/SourceEdits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using llvm::createStringError;
using llvm::StringRef;

namespace awaitlens {
namespace fs = llvm::sys::fs;
namespace {

constexpr llvm::StringLiteral NoMode = "000000", LinkMode = "120000",
                              SubmoduleMode = "160000";

/// Takes the text up to End, and End too.
StringRef take(StringRef &Text, char End) {
  auto [First, Rest] = Text.split(End);
  Text = Rest;
  return First;
}

class Repository {
public:
  /// A hook's variables, such as GIT_INDEX_FILE, are not a submodule's.
  Repository(std::string Folder, bool IsSubmodule) : Folder(std::move(Folder)) {
    for (char **Each = environ; *Each; ++Each)
      if (!IsSubmodule ||
          !llvm::is_contained({"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
                              StringRef(*Each).split('=').first))
        Environment.emplace_back(*Each);
  }

  /// Gives what it printed.
  llvm::Expected<std::string> git(std::vector<StringRef> Words,
                                  StringRef Input = "") const {
    llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName("git");
    if (!Program)
      return createStringError("git is not on the PATH");
    llvm::SmallString<128> Streams[3];
    llvm::FileRemover Removers[3];
    for (auto [Stream, Remover] : llvm::zip_equal(Streams, Removers)) {
      if (std::error_code Cause =
              fs::createTemporaryFile("awaitlens", "git", Stream))
        return llvm::createFileError("a temporary file", Cause);
      Remover.setFile(Stream);
    }
    if (llvm::Error Unwritten =
            llvm::writeToOutput(Streams[0], [&](llvm::raw_ostream &OS) {
              OS << Input;
              return llvm::Error::success();
            }))
      return Unwritten;
    Words.insert(Words.begin(), {"git", "--no-optional-locks", "-C", Folder});
    std::string Cause;
    if (llvm::sys::ExecuteAndWait(
            *Program, Words, Environment,
            {Streams[0].str(), Streams[1].str(), Streams[2].str()}, 0, 0,
            &Cause) == 0)
      return readSource(Streams[1].c_str());
    Cause +=
        llvm::expectedToOptional(readSource(Streams[2].c_str())).value_or("");
    return createStringError("git failed in " + Folder + ": " +
                             StringRef(Cause).trim());
  }

  llvm::Expected<std::string> commitOf(const std::string &Revision) const {
    auto Resolve = [&](const std::string &Name) {
      std::string Id =
          llvm::expectedToOptional(git({"rev-parse", "--verify", "--quiet",
                                        "--end-of-options", Name}))
              .value_or("");
      return StringRef(Id).trim().str();
    };
    // In two steps, since a suffix would become a part of ":/text".
    std::string Id = Resolve(Revision);
    if (!Id.empty() && llvm::all_of(Id, llvm::isHexDigit))
      if (std::string Commit = Resolve(Id + "^{commit}"); !Commit.empty())
        return Commit;
    bool IsShallow = llvm::expectedToOptional(git(
                         {"rev-parse", "--is-shallow-repository"})) == "true\n";
    return createStringError(
        "'" + Revision + "' names no commit in " + Folder +
        (IsShallow ? ", which is a shallow clone; fetch it, as with `git fetch "
                     "--unshallow`, or `fetch-depth: 0` in actions/checkout"
                   : ""));
  }

  llvm::Error compareWith(const std::string &Revision, Changes &Found) const {
    std::string Commit, Listing, Untracked;
    if (llvm::Error Unknown = commitOf(Revision).moveInto(Commit))
      return Unknown;
    // Unlike `git diff`, this never refreshes the index.
    if (llvm::Error Failure =
            git({"diff-index", "--raw", "-z", "--no-abbrev", "-M",
                 "--ignore-submodules=none", Commit, "--"})
                .moveInto(Listing))
      return Failure;
    if (llvm::Error Failure =
            git({"ls-files", "-z", "--others", "--exclude-standard"})
                .moveInto(Untracked))
      return Failure;
    for (StringRef Rest = Untracked; !Rest.empty();)
      add(pathFrom(Folder, take(Rest, '\0')), Found);

    std::map<std::string, StringRef> Blobs;
    for (StringRef Rest = Listing; !Rest.empty();) {
      // ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS", and then the paths.
      llvm::SmallVector<StringRef, 5> Fields;
      take(Rest, '\0').drop_front().split(Fields, ' ');
      if (Fields.size() != 5)
        return createStringError("cannot read what git diff-index printed");
      StringRef OldMode = Fields[0], NewMode = Fields[1], OldId = Fields[2];
      std::string Path = pathFrom(Folder, take(Rest, '\0'));
      if (Fields[4].starts_with("R"))
        add(Found.Renamed[Path] = pathFrom(Folder, take(Rest, '\0')), Found);
      if (OldMode == NoMode) {
        add(Path, Found);
      } else if (OldMode == SubmoduleMode) {
        if (fs::exists(Path + "/.git"))
          if (llvm::Error Failure = Repository(Path, /*IsSubmodule=*/true)
                                        .compareWith(OldId.str(), Found))
            return Failure;
      } else if (OldMode == LinkMode || NewMode == LinkMode) {
        if (NewMode != NoMode && OldId != Fields[3])
          Found.Relinked.push_back(Path);
      } else {
        Blobs[Path] = OldId;
      }
    }
    return readBlobs(Blobs, Found);
  }

private:
  /// A link's target may well be old.
  static void add(const std::string &Path, Changes &Found) {
    if (!fs::is_symlink_file(Path))
      Found.Added.insert(Path);
  }

  llvm::Error readBlobs(const std::map<std::string, StringRef> &Blobs,
                        Changes &Found) const {
    std::string Ids, Contents;
    for (StringRef Id : llvm::make_second_range(Blobs))
      Ids += Id.str() + '\n';
    if (llvm::Error Failure =
            git({"cat-file", "--batch"}, Ids).moveInto(Contents))
      return Failure;
    StringRef Rest = Contents;
    for (const std::string &Path : llvm::make_first_range(Blobs)) {
      // "ID blob SIZE", and then the bytes and a newline.
      size_t Size = 0;
      if (!llvm::to_integer(take(Rest, '\n').rsplit(' ').second, Size, 10))
        return createStringError("git does not have the earlier " + Path);
      StringRef Text =
          std::exchange(Rest, Rest.substr(Size + 1)).substr(0, Size);
      // It may only have been taken out of the index.
      Found.Added.erase(Path);
      // With a stale index, git lists files that were only touched.
      if (!fs::is_regular_file(Path) ||
          llvm::expectedToOptional(readSource(Path)) != Text)
        Found.Before[Path] = Text;
    }
    return llvm::Error::success();
  }

  std::string Folder;
  std::vector<StringRef> Environment;
};

} // namespace

llvm::Expected<Changes> readChanges(const std::string &Folder,
                                    const std::string &Revision) {
  llvm::Expected<std::string> Top = Repository(Folder, /*IsSubmodule=*/false)
                                        .git({"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  Changes Found;
  if (llvm::Error Failure = Repository(realPath(StringRef(*Top).rtrim('\n')),
                                       /*IsSubmodule=*/false)
                                .compareWith(Revision, Found))
    return Failure;
  return Found;
}

} // namespace awaitlens
