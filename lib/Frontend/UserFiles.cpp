#include "Frontend/UserFiles.h"

#include "Model/Identification.h"
#include "Model/Location.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace awaitlens {
namespace {

void forEachFile(const SourceManager &Sources, unsigned Count, bool Loaded,
                 llvm::function_ref<void(FileID)> Visit) {
  for (unsigned Index = 0; Index < Count; ++Index) {
    const SrcMgr::SLocEntry &Entry = Loaded ? Sources.getLoadedSLocEntry(Index)
                                            : Sources.getLocalSLocEntry(Index);
    if (Entry.isFile() && Entry.getFile().getContentCache().OrigEntry)
      Visit(Sources.getFileID(
          SourceLocation::getFromRawEncoding(Entry.getOffset())));
  }
}

/// Those of a precompiled header or a module. A preamble's were seen to when it
/// was built.
void forEachLoadedFile(const SourceManager &Sources,
                       llvm::function_ref<void(FileID)> Visit) {
  if (Sources.getPreambleFileID().isInvalid())
    forEachFile(Sources, Sources.loaded_sloc_entry_size(), /*Loaded=*/true,
                Visit);
}

class ForcedHeaderWatch : public PPCallbacks {
public:
  explicit ForcedHeaderWatch(Preprocessor &Tokens)
      : Tokens(Tokens), Sources(Tokens.getSourceManager()) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::EnterFile)
      return;
    if (File == Sources.getMainFileID())
      forEachLoadedFile(Sources, [&](FileID Each) { reclaim(Each); });
    else
      reclaim(File);
  }

private:
  /// Whether only the user's own headers lie between it and a forced one.
  bool isForcedByUser(FileID File) const {
    OptionalFileEntryRef Header = Sources.getFileEntryRefForID(File);
    SourceLocation Include = Sources.getIncludeLoc(File);
    if (!Header || Include.isInvalid() ||
        Tokens.getHeaderSearchInfo().getFileDirFlavor(*Header) !=
            SrcMgr::C_User)
      return false;
    FileID Includer = Sources.getFileID(Include);
    SourceLocation Outer = Sources.getIncludeLoc(Includer);
    bool IsIncluderForced = Outer.isValid() && !Sources.getFileEntryRefForID(
                                                   Sources.getFileID(Outer));
    return IsIncluderForced || isForcedByUser(Includer);
  }

  void reclaim(FileID File) {
    SourceLocation Start = Sources.getLocForStartOfFile(File);
    // As `#line 2` on the first line would, this leaves the numbers alone.
    if (Sources.isInSystemHeader(Start) && isForcedByUser(File))
      Sources.AddLineNote(Start, 2, -1, false, false, SrcMgr::C_User);
  }

  Preprocessor &Tokens;
  SourceManager &Sources;
};

struct ClockWatch : PPCallbacks {
  explicit ClockWatch(bool &Seen) : Seen(Seen) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Defined,
                    SourceRange, const MacroArgs *) override {
    Seen |= Defined.getMacroInfo()->isBuiltinMacro() &&
            llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"},
                               Name.getIdentifierInfo()->getName());
  }

  bool &Seen;
};

} // namespace

void keepForcedHeadersTheUsers(Preprocessor &Tokens) {
  Tokens.addPPCallbacks(std::make_unique<ForcedHeaderWatch>(Tokens));
}

void watchForClock(Preprocessor &Tokens, bool &Seen) {
  Tokens.addPPCallbacks(std::make_unique<ClockWatch>(Seen));
}

std::map<std::string, std::string>
digestUserFiles(const SourceManager &Sources, StringRef Root, MainFile Main) {
  std::map<std::string, std::string> Digests;
  auto Add = [&](FileID File) {
    if (Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)) ||
        (Main == MainFile::LeftOut && File == Sources.getMainFileID()))
      return;
    StringRef Path = Sources.getFileManager().getCanonicalName(
        *Sources.getFileEntryRefForID(File));
    if (std::optional<StringRef> Text = Sources.getBufferDataOrNone(File))
      Digests.try_emplace(projectPath(Path, Root), digestOf(*Text));
  };
  forEachFile(Sources, Sources.local_sloc_entry_size(), /*Loaded=*/false, Add);
  forEachLoadedFile(Sources, Add);
  return Digests;
}

} // namespace awaitlens
