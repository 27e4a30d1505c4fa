#include "Report/Audit.h"
#include "Report/ShortNames.h"
#include "Report/Show.h"
#include "Report/Terminal.h"
#include "Sample.h"
#include "Support/Workspace.h"

namespace awaitlens::test {
namespace {

class Views : public testing::Test {
protected:
  std::string audit(const AuditOptions &Options = {}) {
    return capture([&](auto &OS) { writeAudit(Sample, Options, OS); });
  }

  /// The view, or else the error.
  std::string show(llvm::StringRef Query,
                   ShowFormat Format = ShowFormat::Text) {
    return capture([&](auto &OS) {
      OS << llvm::toString(writeShow(Sample, Query, Format, OS));
    });
  }

  Coroutine &add(const std::string &Name, unsigned Line, uint64_t Size) {
    Coroutine Added = Sample.Coroutines.front();
    Added.Name = Added.FullName = Name;
    Added.Where.Line = Added.End.Line = Line;
    Added.Layout->Size = Size;
    Added.SelfReferential = false;
    return Sample.Coroutines.emplace_back(Added);
  }

  Result Sample = sampleResult();
};

TEST_F(Views, AuditListsTheUsersFramesLargestFirst) {
  add("big", 20, 4000).Layout->Floor = 3990;
  add("copy", 30, 200);
  add("copy", 30, 300);
  add("library", 40, 9000).Library = true;
  std::string Text = audit();
  EXPECT_TRUE(hasWords(Text, "from clang 22 -std=c++20 -O2 for x86_64\n"));
  EXPECT_TRUE(hasWords(Text,
                       "Location\n4000 3990 10 2 no big a.cpp:20\n"
                       " 300 100 200 2 no copy a.cpp:30 2 instantiations of "
                       "200 to 300 bytes\n"
                       " 120 100 20 2 yes app::read a.cpp:1\n"));
  EXPECT_TRUE(hasWords(Text, "--system-headers adds 1 frame"));
  EXPECT_TRUE(hasWords(audit({.Library = true}), "Location\n9000 "));
  EXPECT_TRUE(hasWords(audit({.Instantiations = true}), "\n 200 100 100 "));
  EXPECT_TRUE(hasWords(audit({.Order = AuditOrder::Waste, .Top = 1}),
                       "300 bytes\n\nThe first 1 of 3 coroutines, by waste"));
  EXPECT_TRUE(hasWords(audit({.Filter = "app*ad"}), "a.cpp:1\n\n1 coroutine,"));
  EXPECT_TRUE(hasWords(audit({.Filter = "zz"}), "No coroutines match 'zz'."));
}

TEST_F(Views, WhatIsNotMeasuredSaysSo) {
  add("guess", 20, 64).Layout->Source = FrameSource::Estimate;
  Coroutine &Unused = add("unused", 30, 0);
  Unused.Instantiated = false;
  Unused.Layout.reset();
  Sample.Units.push_back({"b.cpp", UnitStatus::Failed});
  EXPECT_TRUE(hasWords(audit(), "~64 ~100 ~0 2 no guess a.cpp:20 estimate"));
  EXPECT_TRUE(
      hasWords(audit(), "- - - - - unused a.cpp:30 never instantiated"));
  EXPECT_TRUE(
      hasWords(audit(), "Incomplete: 1 of 2 units could not be analysed"));
  for (ShowFormat Format : {ShowFormat::Text, ShowFormat::Lowered,
                            ShowFormat::Dot, ShowFormat::Mermaid}) {
    EXPECT_TRUE(hasWords(show("guess", Format), "about 64 bytes (estimate)"));
    EXPECT_TRUE(hasWords(show("unused", Format), "never instantiated"));
    EXPECT_TRUE(hasWords(show("read", Format), "self-referential"));
  }
}

TEST_F(Views, ShowSetsSlotsAgainstStates) {
  std::string Text = show("read");
  EXPECT_TRUE(hasWords(Text, "16 16* . U x . view View\n"
                             " 32 80 . B . . buffer char[80]\n"
                             " or . . D . name std::string\n"));
  EXPECT_TRUE(
      hasWords(Text, "Stored though dead\n 16 bytes view in state 2\n"));
  EXPECT_TRUE(
      hasWords(Text, "1 4 96 heaviest 2 (throw: 3) co_await fill(view)"));
  EXPECT_TRUE(hasWords(Text, "view -> buffer in state 1"));
}

TEST_F(Views, ShowFindsByNameSymbolOrPlace) {
  add("app::read::<lambda>", 4, 32);
  add("disk::read", 20, 40);
  for (const char *Query : {"app::read", "::app::read", "read(int)", "a.cpp:5",
                            "./a.cpp:1:3", "/project/a.cpp:9"})
    EXPECT_TRUE(show(Query).starts_with("app::read(int)\n")) << Query;
  EXPECT_TRUE(show("a.cpp:4").starts_with("app::read::<lambda>\n"));
  EXPECT_TRUE(hasWords(show("read"), "'read' names 2 coroutines"));
  EXPECT_TRUE(hasWords(show("disk::raed"), "did you mean 'disk::read'?"));
  EXPECT_TRUE(hasWords(show("a.cpp:15"), "no coroutine at a.cpp:15"));
  Sample.Coroutines.back().Symbol = "_Z4disk";
  EXPECT_TRUE(show("_Z4disk").starts_with("disk::read\n"));
}

TEST_F(Views, LoweredHasTheFrameAndItsThreeFunctions) {
  std::string Code = show("read", ShowFormat::Lowered);
  for (const char *Part :
       {"union { // at 32, 80 bytes\n char buffer[80];\n std::string name;\n",
        "Frame *frame = ::operator new(120);",
        "frame->index = 1; // keeps buffer, view",
        "void resume(Frame *frame) {\n switch (frame->index) {",
        "case 2:\n std::destroy_at(&frame->name);\n break;"})
    EXPECT_TRUE(hasWords(Code, Part));
}

TEST_F(Views, GraphvizDrawsTheUsersTextAsItIs) {
  Sample = sampleResult("\"];\\N&lt;\n");
  Workspace Scratch;
  Outcome Drawn =
      Scratch.run({"dot", "-Tsvg",
                   Scratch.write("a.dot", show("_Z4readi", ShowFormat::Dot))});
  EXPECT_EQ(Drawn.Err, "");
  EXPECT_TRUE(
      hasWords(Drawn.Out, ">app::read&quot;];\\N&amp;lt;&lt;U+000A&gt;<"));
  EXPECT_TRUE(hasWords(Drawn.Out, ">unhandled_exception<"));
  EXPECT_EQ(llvm::StringRef(Drawn.Out).count("class=\"node\""), 6U);
  EXPECT_EQ(llvm::StringRef(Drawn.Out).count("class=\"edge\""), 6U);
}

TEST_F(Views, MermaidGetsNoMarkupFromTheUser) {
  Sample = sampleResult("\"]<b>`%%{");
  std::string Chart = show("_Z4readi", ShowFormat::Mermaid);
  EXPECT_TRUE(hasWords(Chart, "read#34;#93;#60;b#62;#96;#37;#37;#123;<br>"));
  EXPECT_TRUE(hasWords(Chart,
                       "s1 --> s2\n s1 -.->|\"unhandled_exception\"| s3\n"
                       " s1 -.->|\"destroy\"| destroyed\n"));
}

TEST_F(Views, NoViewLetsControlCharactersThrough) {
  Sample = sampleResult("\x1B[2J\r\xE9");
  std::string All = audit() + show("\x1B");
  for (ShowFormat Format : {ShowFormat::Text, ShowFormat::Lowered,
                            ShowFormat::Dot, ShowFormat::Mermaid})
    All += show("_Z4readi", Format);
  EXPECT_EQ(All.find_first_of("\x1B\r\xE9"), std::string::npos);
  EXPECT_TRUE(hasWords(All, "app::read<U+001B>[2J<U+000D><E9>"));
}

TEST(ShortNames, GiveUpTheLeastTellingPartsFirst) {
  const char *Type = "boost::asio::awaitable<std::vector<std::string>, "
                     "boost::asio::any_io_executor>";
  EXPECT_EQ(shortenName(Type, 70),
            "boost::asio::awaitable<vector<string>, any_io_executor>");
  EXPECT_EQ(shortenName(Type, 30), "boost::asio::awaitable<...>");
  EXPECT_EQ(shortenName(Type, 18), "...awaitable<...>");
  EXPECT_EQ(shortenExpression("read(socket,\n   buffer(data, size))", 26),
            "read(socket, buffer(...))");
  std::string Huge;
  for (int Level = 0; Level < 2000; ++Level)
    Huge += "n\xC3\xA9::op<";
  for (size_t Width : {8, 21, 60})
    EXPECT_LE(displayWidth(shortenName(Huge, Width)), Width);
}

} // namespace
} // namespace awaitlens::test
