// Compilation databases as builds write them.
#include "Driver/Checkout.h"

#include "llvm/ADT/StringExtras.h"

namespace awaitlens::test {
namespace {

/// In Text, ROOT stands for the checkout.
void writeDatabase(const Checkout &Work, const std::string &Text) {
  Work.write("build/compile_commands.json",
             llvm::join(llvm::split(Text, "ROOT"), Work.path()));
}

std::string entry(const std::string &Command,
                  const std::string &File = "ROOT/src/a.cpp") {
  return R"({"directory": "ROOT/build", "file": ")" + File +
         R"(", "command": ")" + Command + " -c " + File + "\"}";
}

const std::string Flags = " -std=c++20 -O2 -DSIZE=300 -I../include";

struct Form {
  const char *Name;
  std::string Database;
  /// A shell command that prepares the checkout.
  std::string Setup = "true";
};

std::ostream &operator<<(std::ostream &OS, const Form &Each) {
  return OS << Each.Name;
}

std::string only(const std::string &Command) {
  return "[" + entry(Command) + "]";
}

const Form Forms[] = {
    {"Arguments",
     R"([{"directory": "ROOT/build", "file": "ROOT/src/a.cpp", "output": "a.o",
          "arguments": ["clang++-22", "-std=c++20", "-O2", "-D", "SIZE=300", "-I",
                        "../include", "-c", "--", "ROOT/src/a.cpp"]}])"},
    {"RelativePaths",
     R"([{"directory": ".", "file": "../src/./a.cpp", "command": "clang++-22)" +
         Flags + R"( -c ../src/./a.cpp"}])"},
    {"SymbolicLinks",
     "[" +
         entry("clang++-22 -std=c++20 -O2 -DSIZE=300 -IROOT/link/include",
               "ROOT/link/src/a.cpp") +
         "]",
     "ln -s . link"},
    {"SpacesAndAccents",
     only(R"(clang++-22 -std=c++20 -O2 '-DSIZE=300' -I\"../en tête\")"),
     "ln -s include 'en tête'"},
    {"ResponseFiles", only("clang++-22 @outer.rsp"),
     R"(printf '\xef\xbb\xbf-std=c++20\r\n@inner.rsp\r\n' > build/outer.rsp
        echo '-O2 -DSIZE=300 "-I../include"' > build/inner.rsp)"},
    {"Launcher", only("/usr/bin/ccache distcc /usr/bin/g++" + Flags)},
    {"Environment", only("env CCACHE_DIR=/c++ sccache c++" + Flags)},
    {"GccOnlyFlags",
     only("x86_64-linux-gnu-g++-12" + Flags +
          " -Werror -Wlogical-op -Wno-maybe-uninitialized -fipa-pta "
          "-fconcepts-diagnostics-depth=2 -fno-canonical-system-headers "
          "-mindirect-branch=thunk -fdiagnostics-format=json -mfpmath=both "
          "-fsanitize=bounds-strict -fvar-tracking-assignments -gstabs "
          "--param max-inline-insns-auto=9 -specs=/none -fprofile-use")},
    {"Cxx17WithCoroutines",
     only("g++ -std=c++17 -fcoroutines -O2 -DSIZE=300 -I../include")},
    {"PreprocessorFlags",
     only("g++ -std=c++20 -O2 -Wp,-DSIZE=300,-MD,a.d -I../include")},
    {"GccPrecompiledHeader",
     "[" + entry("g++" + Flags + " -Winvalid-pch -include ../include/task.h") +
         "," +
         entry("g++" + Flags + " -x c++-header -o task.h.gch",
               "ROOT/include/task.h") +
         "]",
     "echo gpch > include/task.h.gch"},
    {"CMakePrecompiledHeader",
     only("clang++-22" + Flags +
          " -Xclang -include-pch -Xclang pch.hxx.pch -Xclang -include -Xclang "
          "pch.hxx"),
     "echo '#include \"task.h\"' > build/pch.hxx; echo old > "
     "build/pch.hxx.pch"},
    {"UnbuiltPrecompiledHeader",
     "[" + entry("clang++-22" + Flags + " -include-pch all.pch") + "," +
         entry("clang++-22" + Flags + " -o all.pch", "ROOT/include/task.h") +
         "]",
     "sed -i '1s/.*//' src/a.cpp"},
    {"RenamedPrecompiledHeader",
     only("clang++-22" + Flags + " -include-pch x.pch"),
     "sed -i '1s/.*//' src/a.cpp; clang++-22 -std=c++20 -xc++-header "
     "$PWD/include/task.h -o build/x.pch"},
    {"MissingModuleMap",
     only("g++" + Flags +
          " @a.cpp.o.modmap -fmodules-ts -fmodule-mapper=a.modmap -MD "
          "-fdeps-format=p1689r5 -x c++")},
    {"OtherLanguages", "[" + entry("cc -std=c11", "ROOT/src/b.c") + "," +
                           entry("g++" + Flags) + "," +
                           entry("g++", "ROOT/src/c.S") + "," +
                           entry("nasm -f elf64", "ROOT/src/d.asm") + "]"},
    {"Repeated", "[" + entry("g++" + Flags + " -o one.o") + "," +
                     entry("g++" + Flags + " -g -o two.o") + "]"},
    {"ByteOrderMarkAndCrlf",
     "\xEF\xBB\xBF[\r\n" + entry("clang++-22" + Flags) + "\r\n]\r\n"},
    {"SourceWithByteOrderMarkAndCrlf", only("clang++-22" + Flags),
     R"(sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' src/a.cpp include/task.h)"},
    {"SourceWithLatin1Comments", only("clang++-22" + Flags),
     R"(LC_ALL=C sed -i 's,;$,;\t// caf\xe9,' src/a.cpp)"},
};

class DatabaseForm : public ::testing::TestWithParam<Form> {};

TEST_P(DatabaseForm, GivesTheResultOfACleanOne) {
  Checkout Clean, Work;
  writeDatabase(Clean, only("clang++-22" + Flags));
  ASSERT_EQ(keptBytes(Clean.audit()), 300U);
  writeDatabase(Work, GetParam().Database);
  ASSERT_EQ(Work.shell(GetParam().Setup).Status, 0);
  EXPECT_EQ(Work.auditJson({"-p", "build", "--builtin-clang"}),
            Clean.auditJson());
  EXPECT_EQ(keptBytes(Work.audit()), 300U);
}

INSTANTIATE_TEST_SUITE_P(Database, DatabaseForm, ::testing::ValuesIn(Forms),
                         [](const auto &Each) { return Each.param.Name; });

TEST(Database, WrittenByCMakeForGcc) {
  Checkout Work;
  Work.write("src/plain é.c", "int new;\n");
  Work.write("src/second é.cpp", coroutineKeeping("second", "200"));
  Work.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(sample C CXX)
add_library(sample src/a.cpp "src/second é.cpp" "src/plain é.c")
set_target_properties(sample PROPERTIES CXX_STANDARD 17)
target_include_directories(sample PRIVATE include)
target_compile_definitions(sample PRIVATE "SIZE=sizeof \"four\"")
target_compile_options(sample PRIVATE -Werror -Wlogical-op
  $<$<COMPILE_LANGUAGE:CXX>:-fcoroutines -fconcepts-diagnostics-depth=2>)
target_precompile_headers(sample PRIVATE $<$<COMPILE_LANGUAGE:CXX>:<task.h$<ANGLE-R>>)
)");
  Outcome Built = Work.shell(
      "CC=gcc CXX=g++ cmake -GNinja -B ../elsewhere -DCMAKE_BUILD_TYPE=Release "
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build ../elsewhere");
  ASSERT_EQ(Built.Status, 0) << Built.Out << Built.Err;
  Outcome Done =
      Work.awaitlens({"audit", "--format=json", "-p", "../elsewhere"});
  ASSERT_EQ(Done.Status, 0) << Done.Err;
  Result Found = parsed(Done.Out);
  EXPECT_EQ(unitsOf(Found), (Words{"src/a.cpp", "src/second é.cpp"}));
  EXPECT_EQ(keptBytes(Found), 5U);
  EXPECT_EQ(keptBytes(Found, "second"), 200U);
  EXPECT_TRUE(has(Done.Out, R"("source":"gcc")"));
  EXPECT_TRUE(has(Done.Err, "-fconcepts-diagnostics-depth=2"));
}

TEST(Database, IsFoundFromAnywhereInTheCheckout) {
  Checkout Work;
  Work.compile("src/a.cpp", "clang++-22 -std=c++20 -DSIZE=7");
  std::string Whole = Work.auditJson({"-p", "build/compile_commands.json"});
  EXPECT_EQ(unitsOf(parsed(Whole)), Words{"src/a.cpp"});
  for (std::string Line :
       {"cd src; $0 audit", "cd src; $0 audit a.cpp", "cd build; $0 audit",
        "$0 audit -p .", "cd ..; $0 audit work/src", "cd ..; $0 audit work"})
    EXPECT_EQ(Work.shell(Line + " --format=json").Out, Whole) << Line;
}

TEST(Database, TheRootIsTheCheckoutUnlessGiven) {
  Checkout Work;
  Work.write("../.git/HEAD", "");
  Work.compile("src/a.cpp");
  EXPECT_EQ(unitsOf(Work.audit()), Words{"work/src/a.cpp"});
  EXPECT_EQ(unitsOf(Work.audit({"--root", "src"})), Words{"a.cpp"});
}

TEST(Database, CompileFlagsTxt) {
  Checkout Work;
  Work.write(
      "compile_flags.txt",
      "\xEF\xBB\xBF-xc++\r\n-std=c++20\r\n-I\r\ninclude\r\n-DSIZE=9\r\n");
  EXPECT_EQ(keptBytes(Work.audit({"src/a.cpp"})), 9U);
  EXPECT_EQ(unitsOf(Work.audit()), Words{"src/a.cpp"});
}

TEST(Database, FilesFoldersAndExcludeNarrowTheRun) {
  Checkout Work;
  Work.write("gen/x_test.cpp", "");
  Work.compile("gen/x_test.cpp");
  Work.addUnit("b", 1);
  Work.addUnit("c", 1);
  const Words Both = {"src/b.cpp", "src/c.cpp"};
  EXPECT_EQ(unitsOf(Work.audit({"src"})), Both);
  EXPECT_EQ(unitsOf(Work.audit({"src/c.cpp", "src/b.cpp", "src"})), Both);
  for (const std::string &Glob :
       Words{"gen", "gen/", "./gen", "*_test.cpp", "*/gen/*", Work.path("gen")})
    EXPECT_EQ(unitsOf(Work.audit({"--exclude", Glob})), Both) << Glob;
  EXPECT_TRUE(has(Work.awaitlens({"audit", "--exclude=nothing"}).Err,
                  "matches no unit"));
}

TEST(Database, ExtraArgumentsGoAroundTheBuildsOwn) {
  Checkout Work;
  Work.compile("src/a.cpp", "clang++-22 -std=c++20 -DSIZE=1");
  EXPECT_EQ(keptBytes(Work.audit({"--extra-arg=-DSIZE=2"})), 2U);
  EXPECT_EQ(keptBytes(Work.audit({"--extra-arg-before=-DSIZE=2"})), 1U);
}

TEST(Database, HeaderFilter) {
  Checkout Work;
  for (std::string Name : {"wanted", "other"})
    Work.write("include/" + Name + ".h", coroutineKeeping(Name, "1"));
  Work.write("src/a.cpp", "#include <task.h>\n#include <wanted.h>\n"
                          "#include <other.h>\n");
  Work.compile("src/a.cpp");
  EXPECT_EQ(Work.audit().Coroutines.size(), 2U);
  Result Narrowed = Work.audit({"--header-filter=wan.*\\.h$"});
  ASSERT_EQ(Narrowed.Coroutines.size(), 1U);
  EXPECT_EQ(Narrowed.Coroutines[0].Name, "wanted");
}

TEST(Database, AHeaderBorrowsTheFlagsOfItsNamesake) {
  Checkout Work;
  Work.write("include/b.h", "#pragma once\n#include <task.h>\ninline " +
                                coroutineKeeping("fill", "SIZE"));
  Work.write("src/b.cpp", "");
  Work.compile("src/a.cpp", "clang++-22 -std=c++20 -DSIZE=1");
  Work.compile("src/b.cpp", "clang++-22 -std=c++20 -DSIZE=2");
  Result Found = Work.audit({"include/b.h"});
  EXPECT_EQ(keptBytes(Found), 2U);
  EXPECT_EQ(Found.Coroutines[0].Layout->Source, FrameSource::Estimate);
  EXPECT_TRUE(has(Found.Units[0].Notes.at(0), "flags of src/b.cpp"));
}

TEST(Database, LibcxxAndCxx23) {
  Checkout Work;
  Work.write("src/a.cpp", R"(#include "task.h"
static_assert(_LIBCPP_VERSION);
Task start() {
  return [](this auto) -> Task { co_await std::suspend_always{}; }();
})");
  Work.compile("src/a.cpp", "clang++-22 -std=c++23 -stdlib=libc++");
  Result Found = Work.audit();
  ASSERT_EQ(Found.Coroutines.size(), 1U);
  EXPECT_EQ(Found.Coroutines[0].Layout->Source, FrameSource::Clang);
}

TEST(Database, ACrossCompilerNamesTheTarget) {
  Checkout Work;
  Work.write("src/a.cpp", "static_assert(sizeof(void *) == 4);");
  Work.compile("src/a.cpp", "/opt/bin/arm-none-eabi-g++ -mcpu=cortex-m4");
  EXPECT_TRUE(has(Work.audit().Units[0].Tools->Target, "none-eabi"));
}

TEST(Database, AUnitThatImportsNeedsItsBuiltModules) {
  Checkout Work;
  Work.write("build/m.cppm", "export module m; export constexpr int N = 77;");
  Work.write("build/a.modmap", "-fmodule-file=m=m.pcm\n");
  Work.write("src/a.cpp", "#include \"task.h\"\nimport m;\n" +
                              coroutineKeeping("fill", "N"));
  Work.compile("src/a.cpp", "clang++-22 -std=c++20 @a.modmap");
  EXPECT_TRUE(has(Work.audit({}, 2).Units[0].Error.value_or(""), "m.pcm"));
  std::string Build = "cd build; clang++-22 -std=c++20 --precompile m.cppm";
  ASSERT_EQ(Work.shell(Build).Status, 0);
  EXPECT_EQ(keptBytes(Work.audit()), 77U);
  ASSERT_EQ(Work.shell("sed -i s/77/88/ build/m.cppm; " + Build).Status, 0);
  EXPECT_EQ(keptBytes(Work.audit()), 88U);
}

TEST(Database, NothingThatItNamesIsRunLoadedOrWritten) {
  Checkout Work;
  Work.write("tools/g++", "#!/bin/sh\ntouch " + Work.path("ran") + "\n");
  Work.write("tools/plugin.c",
             "#include <stdio.h>\n__attribute__((constructor)) void f(void) { "
             "fopen(\"" +
                 Work.path("loaded") + "\", \"w\"); }");
  Work.write("build/a.o", "object");
  Work.write("build/more.cfg", "-MJ cfg.json -fplugin=../tools/p.so");
  Work.compile(
      "src/a.cpp",
      "../tools/g++ -std=c++20 -O2 -o a.o -MD -MF a.d -MJ a.json -Wp,-MD,b.d "
      "-fplugin=../tools/p.so -fpass-plugin=../tools/p.so -Xclang -load "
      "-Xclang ../tools/p.so -mllvm -load=../tools/p.so -B../tools -wrapper "
      "../tools/g++ -specs=../tools/g++ '-fmodule-mapper=|../tools/g++' "
      "--config=./more.cfg -save-temps -ftime-trace=t.json --coverage "
      "-fstack-usage -fdump-tree-all=dump -fopt-info=info -gsplit-dwarf "
      "-fsave-optimization-record --serialize-diagnostics a.dia -fmodules "
      "-fmodules-cache-path=modules -Xclang -dependency-file -Xclang c.d "
      "-aux-info aux -fmodule-output=a.pcm -Xpreprocessor "
      "-fplugin=../tools/p.so");
  ASSERT_EQ(Work.shell("cd tools; chmod +x g++; cp g++ cc1plus; cp g++ as; "
                       "gcc -shared -fPIC plugin.c -o p.so")
                .Status,
            0);
  std::string List = "find . -type f | sort | xargs cksum";
  std::string Before = Work.shell(List).Out;
  EXPECT_EQ(Work.audit().Coroutines.at(0).Layout->Source, FrameSource::Clang);
  EXPECT_EQ(Work.audit({"--gcc"}).Coroutines.at(0).Layout->Source,
            FrameSource::Gcc);
  EXPECT_EQ(Work.shell(List).Out, Before);
}

TEST(Database, ABadCommandFailsItsUnitAlone) {
  const std::pair<std::string, std::string> Cases[] = {
      {entry("clang++-22 @gone.rsp"), "gone.rsp"},
      {entry("clang-cl /std:c++20"), "not supported"},
      {entry("clang++-22 -std=c++99"), "c++99"},
      {entry("clang++-22", "ROOT/src/a.gone.cpp"), "a.gone.cpp"},
      {R"({"directory": "ROOT/gone", "file": "ROOT/src/a.cpp", "command": "c++"})",
       "gone"}};
  for (const auto &[Entry, Cause] : Cases) {
    Checkout Work;
    Work.addUnit("b", 5);
    writeDatabase(Work, "[" + Entry + "," +
                            entry("c++" + Flags, "ROOT/src/b.cpp") + "]");
    Result Found = Work.audit({}, 2);
    EXPECT_TRUE(has(Found.Units.at(0).Error.value_or(""), Cause));
    EXPECT_EQ(keptBytes(Found, "b"), 5U);
  }
}

TEST(Database, ABrokenOneIsRefusedWithTheCause) {
  const std::pair<std::string, std::string> Cases[] = {
      {"[]", "no C++ unit"},
      {"{}", "expected an array"},
      {"[" + entry("c++") + ",", "compile_commands.json: "},
      {R"([{"directory": "/", "command": "c++"}])", "$[0]: has no \"file\""},
      {R"([{"directory": "/", "file": "a.cpp", "command": ""}])", "has no"},
      {R"([{"directory": 1}])", "$[0].directory"},
      {"[{\"x\":" + std::string(100000, '['), "64"}};
  for (const auto &[Text, Cause] : Cases) {
    Checkout Work;
    writeDatabase(Work, Text);
    Outcome Done = Work.awaitlens({"audit", "-p", "build"});
    EXPECT_EQ(Done.Status, 2);
    EXPECT_TRUE(has(Done.Err, Cause));
  }
}

} // namespace
} // namespace awaitlens::test
