// Fills the placeholders of viewer/src/page.html, which
// viewer/src/data/embedded.ts reads:
//   INDEX    JSON with what the overview needs, parsed when the page opens
//   WORDS    JSON with the texts of causes and obstacles, also in an empty page
//   GRAPH    the await graph, packed
//   DETAILS  a packed line for each block of coroutines, unpacked on selection
//   SOURCES  a line of JSON for each of the index's files
// Packed is JSON, deflated, in Base64.
#include "Html/HtmlReport.h"
#include "Html/WithoutSource.h"
#include "Model/EmbeddedFile.h"
#include "Report/Lowered.h"
#include "Report/SourceFiles.h"
#include "Report/Wording.h"
#include "Sizes/WasteSummary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Path.h"
#include "Json/JsonMapping.h"
#include <set>

namespace awaitlens {

std::vector<EmbeddedFile> embeddedViewer();

namespace {

/// Enough for neighbours to compress each other, and quick to unpack.
constexpr size_t CoroutinesPerBlock = 16;

using Json = llvm::json::OStream;
using JsonWriter = llvm::function_ref<void(Json &)>;

std::string jsonText(JsonWriter Write) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS.SetBufferSize(1 << 14);
  Json Out(OS);
  Write(Out);
  OS.flush();
  return Text;
}

/// Without a '<', nothing in a script element can end it or open a comment.
void writeEscaped(llvm::raw_ostream &OS, JsonWriter Write) {
  std::string Text = jsonText(Write);
  llvm::interleave(llvm::split(Text, '<'), OS, "\\u003c");
  OS << '\n';
}

void writePacked(llvm::raw_ostream &OS, JsonWriter Write) {
  llvm::SmallVector<uint8_t> Deflated;
  llvm::compression::zlib::compress(
      llvm::arrayRefFromStringRef(jsonText(Write)), Deflated);
  OS << llvm::encodeBase64(Deflated) << '\n';
}

void writeShare(Json &Out, const Share &Part, const Coroutine &Coro) {
  Share::fields(Part, [&](llvm::StringRef Key, const auto &Member) {
    writeJsonField(Out, Key, Member);
  });
  writeJsonField(Out, "name", describeShare(Part, Coro));
}

/// The terminal's words, so that the page says the same.
void writeWords(Json &Out) {
  Out.attributeObject("causes", [&] {
    for (const char *Name : spellings(StoreCause{}))
      Out.attributeObject(Name, [&] {
        CauseWords Words = wordsFor(*fromName<StoreCause>(Name));
        Out.attribute("title", Words.Title);
        Out.attribute("help", Words.Help);
      });
  });
  Out.attributeObject("obstacles", [&] {
    for (const char *Name : spellings(Obstacle{}))
      Out.attribute(Name, describeObstacle(*fromName<Obstacle>(Name)));
  });
}

void writeWordsPart(llvm::raw_ostream &OS) {
  writeEscaped(OS, [](Json &Out) { Out.object([&] { writeWords(Out); }); });
}

void writeSummary(Json &Out, const Coroutine &Coro) {
  writeJsonField(Out, "name", Coro.Name);
  writeJsonField(Out, "label", Coro.Label);
  writeJsonField(Out, "instance", Coro.Instance);
  writeJsonField(Out, "stack", Coro.Stack);
  writeJsonField(Out, "location", Coro.Where);
  writeJsonField(Out, "end", Coro.End);
  writeJsonField(Out, "library", Coro.Library);
  writeJsonField(Out, "self_referential", Coro.SelfReferential);
  writeJsonField(Out, "budget", Coro.Budget);
  Out.attribute("suspensions", llvm::count_if(Coro.States, [](const State &S) {
                  return S.Kind == StateKind::Await ||
                         S.Kind == StateKind::Yield;
                }));
  if (const std::optional<Frame> &Layout = Coro.Layout)
    Out.attributeObject("frame", [&] {
      writeJsonField(Out, "source", Layout->Source);
      writeJsonField(Out, "size", Layout->Size);
      writeJsonField(Out, "floor", Layout->Floor);
      writeJsonField(Out, "allocated", Layout->Allocated);
      if (Layout->Largest)
        Out.attributeObject("largest",
                            [&] { writeShare(Out, *Layout->Largest, Coro); });
      if (!Layout->Causes.empty())
        Out.attributeObject("most_waste", [&] {
          const WasteCause &Main = Layout->Causes.front();
          writeJsonField(Out, "cause", Main.Cause);
          writeJsonField(Out, "cause_bytes", Main.Bytes);
          writeShare(Out, Main.Shares.front(), Coro);
        });
    });
}

void writeBuild(Json &Out, const Coroutine &Coro) {
  Out.object([&] {
    writeJsonField(Out, "coroutine", Coro);
    writeJsonField(Out, "lowered", loweredText(Coro));
  });
}

void writeDetails(llvm::raw_ostream &OS, llvm::ArrayRef<Coroutine> Rest) {
  while (!Rest.empty()) {
    llvm::ArrayRef<Coroutine> Block = Rest.take_front(CoroutinesPerBlock);
    Rest = Rest.drop_front(Block.size());
    writePacked(OS, [&](Json &Out) {
      Out.arrayBegin();
      for (const Coroutine &Coro : Block)
        Out.array([&] {
          writeBuild(Out, Coro);
          for (const Coroutine &Variant : Coro.Variants)
            writeBuild(Out, Variant);
        });
      Out.arrayEnd();
    });
  }
}

/// The files of the coroutines and the findings, and the project's own files
/// from which variables were inlined.
std::vector<std::string> filesToShow(const Result &Analysed) {
  std::set<std::string> Files;
  for (const Coroutine &Coro : Analysed.Coroutines) {
    Files.insert(Coro.Where.File);
    for (const Variable &Var : Coro.Variables)
      if (llvm::sys::path::is_relative(Var.Where.File))
        Files.insert(Var.Where.File);
  }
  for (const Finding &Found : Analysed.Findings) {
    Files.insert(Found.Where.File);
    for (const Note &Step : Found.Notes)
      Files.insert(Step.Where.File);
  }
  Files.erase("");
  return {Files.begin(), Files.end()};
}

class PageData {
public:
  PageData(const Result &Analysed, const HtmlOptions &Options)
      : Analysed(Analysed), Options(Options) {
    if (Options.IncludeSource)
      Files = filesToShow(Analysed);
  }

  void write(llvm::StringRef Part, llvm::raw_ostream &OS) {
    if (Part == "INDEX")
      writeEscaped(OS, [&](Json &Out) { writeIndex(Out); });
    else if (Part == "WORDS")
      writeWordsPart(OS);
    else if (Part == "GRAPH")
      writePacked(OS, [&](Json &Out) { writeJsonValue(Out, Analysed.Graph); });
    else if (Part == "DETAILS")
      writeDetails(OS, Analysed.Coroutines);
    else
      for (const std::string &File : Files)
        writeEscaped(OS, [&](Json &Out) { writeSource(Out, File); });
  }

  std::vector<std::string> Warnings;

private:
  void writeIndex(Json &Out) const {
    Out.objectBegin();
    Out.attribute("coroutines_per_block", CoroutinesPerBlock);
    writeJsonField(Out, "has_frames", Analysed.HasFrames);
    writeJsonField(Out, "units", Analysed.Units);
    writeJsonField(Out, "findings", Analysed.Findings);
    writeJsonField(Out, "unchecked", Analysed.Unchecked);
    Out.attribute("hidden_coroutines",
                  llvm::count_if(Analysed.Hidden, [](const HiddenItem &Each) {
                    return Each.Kind == HiddenKind::Coroutine;
                  }));
    writeJsonField(Out, "waste", Analysed.Waste);
    writeJsonField(Out, "comparison", Options.Changes);
    writeJsonField(Out, "population", Options.Counts);
    if (Options.IncludeSource)
      writeJsonField(Out, "files", Files);
    Out.attributeArray("coroutines", [&] {
      for (const Coroutine &Coro : Analysed.Coroutines)
        Out.object([&] { writeSummary(Out, Coro); });
    });
    Out.objectEnd();
  }

  void writeSource(Json &Out, const std::string &File) {
    SourceFiles Sources(Options.Root);
    llvm::ArrayRef<std::string> Lines = Sources.lines(File);
    Out.objectBegin();
    if (Lines.empty()) {
      Warnings.push_back("cannot read " + File + ", so its source is left out");
      writeJsonField(Out, "problem",
                     File + " could not be read when this report was written.");
    } else {
      writeJsonField(Out, "text", llvm::join(Lines, "\n"));
    }
    Out.objectEnd();
  }

  const Result &Analysed;
  const HtmlOptions &Options;
  std::vector<std::string> Files;
};

void fillPage(llvm::raw_ostream &OS,
              llvm::function_ref<void(llvm::StringRef Part)> WritePart) {
  llvm::StringRef Rest = embeddedViewer().front().Text;
  while (!Rest.empty()) {
    auto [Before, After] = Rest.split("@AWAITLENS_");
    OS << Before;
    auto [Part, Tail] = After.split('@');
    if (!Part.empty())
      WritePart(Part);
    Rest = Tail;
  }
}

} // namespace

std::vector<std::string> writeHtmlReport(Result Analysed, HtmlOptions Options,
                                         llvm::raw_ostream &Out) {
  for (Unit &Each : Analysed.Units) {
    Each.Facts.reset();
    Each.Outline.reset();
  }
  if (!Options.IncludeSource) {
    // Only their number reaches the page.
    std::vector<HiddenItem> Hidden = std::move(Analysed.Hidden);
    Analysed = withoutSource(Analysed);
    Analysed.Hidden = std::move(Hidden);
    if (Options.Changes)
      Options.Changes = withoutSource(*Options.Changes, Analysed);
  }
  PageData Data(Analysed, Options);
  fillPage(Out, [&](llvm::StringRef Part) { Data.write(Part, Out); });
  return std::move(Data.Warnings);
}

void writeEmptyHtmlPage(llvm::raw_ostream &Out) {
  fillPage(Out, [&](llvm::StringRef Part) {
    if (Part == "WORDS")
      writeWordsPart(Out);
  });
}

} // namespace awaitlens
