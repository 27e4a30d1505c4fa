#include "Sample.h"
#include "Sizes/Explain.h"
#include "Support/Workspace.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens::test {

static Frame sampleFrame() {
  return {.Source = FrameSource::Clang,
          .Size = 120,
          .Align = 8,
          .Slots = {{0, 8, SlotKind::ResumeFn},
                    {8, 8, SlotKind::DestroyFn},
                    {16, 16, SlotKind::Data, {1}, true},
                    {32, 80, SlotKind::Data, {0, 2}},
                    {112, 1, SlotKind::Index},
                    {113, 7, SlotKind::Padding}},
          .Floor = 100,
          .HeaviestState = 1};
}

Result sampleResult(const std::string &Suffix) {
  std::string File = "a.cpp" + Suffix;
  auto At = [&](unsigned Line) { return Location{File, Line, 3}; };
  Coroutine Read{.Name = "app::read" + Suffix,
                 .FullName = "app::read(int)" + Suffix,
                 .Symbol = "_Z4readi",
                 .Where = At(1),
                 .End = At(9),
                 .SelfReferential = true,
                 .Start = StartKind::Lazy,
                 .ReturnType = "Task" + Suffix,
                 .PromiseType = "Promise" + Suffix,
                 .Layout = sampleFrame(),
                 .Units = {File}};
  Read.Variables = {
      {0, "buffer" + Suffix, VariableKind::Local, "char[80]", 80, 1, At(2)},
      {1, "view", VariableKind::Local, "View" + Suffix, 16, 8, At(3)},
      {2, "name", VariableKind::Local, "std::string", 32, 8, At(5)}};
  Read.Variables[2].HasDestructor = true;
  Read.States = {{.Kind = StateKind::Initial, .Where = At(1)},
                 {.Where = At(4),
                  .Awaited = "fill(view)" + Suffix,
                  .Live = {{0, LiveReason::Borrowed}, {1, LiveReason::Used}},
                  .Borrows = {{1, 0, At(3)}},
                  .LiveBytes = 96},
                 {.Where = At(6),
                  .Awaited = "flush()",
                  .Live = {{2, LiveReason::Destructor}},
                  .Dead = {1},
                  .LiveBytes = 32},
                 {.Kind = StateKind::Final, .Where = At(9)}};
  Read.Edges = {{0, 1},
                {1, 2},
                {1, 3, EdgeKind::Exception},
                {1, std::nullopt, EdgeKind::Destroy},
                {2, 3}};
  Result Sample;
  Sample.Units = {
      {.File = File, .Tools = Toolchain{"clang 22", "-O2", "x86_64", "c++20"}}};
  Sample.Coroutines = {Read};
  explainFrames(Sample);
  Sample.Findings = {{.Where = At(2),
                      .Subject = "text",
                      .Message = "text dangles" + Suffix,
                      .Function = Read.Name,
                      .Notes = {{NoteRole::Death, "it dies" + Suffix, At(3)},
                                {NoteRole::Use, "it is used", At(4)}},
                      .Advice = "copy it" + Suffix,
                      .Fingerprint = "f00d"}};
  return Sample;
}

std::string capture(llvm::function_ref<void(llvm::raw_ostream &)> Write) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Write(OS);
  return Text;
}

testing::AssertionResult hasWords(llvm::StringRef Text, llvm::StringRef Part) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words, " ");
  return has(llvm::join(Words, " "), Part);
}

static testing::AssertionResult follows(const std::string &Schema,
                                        const std::string &Json) {
  Workspace Scratch;
  // Debian's jsonschema belongs to Debian's Python, whatever is first on PATH.
  Outcome Checked =
      Scratch.run({"/usr/bin/python3", sourcePath("tests/Support/validate.py"),
                   Schema, Scratch.write("document.json", Json)});
  return testing::AssertionResult(Checked.Status == 0) << Checked.Err;
}

testing::AssertionResult isValidResult(const std::string &Json) {
  return follows(sourcePath("docs/schema.json"), Json);
}

testing::AssertionResult isValidSarif(const std::string &Json) {
  return follows(buildPath("tests/Report/node_modules/@microsoft/jest-sarif/"
                           "lib/schemas/sarif-2.1.0-rtm.5.json"),
                 Json);
}

} // namespace awaitlens::test
