#include "Driver/Checkout.h"

#include "Json/Json.h"

namespace awaitlens::test {

Checkout::Checkout() {
  write("include/task.h", R"(#pragma once
#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
void use(char *);
#ifndef SIZE
#define SIZE 100
#endif
)");
  write("src/a.cpp",
        "#include \"task.h\"\n" + coroutineKeeping("fill", "SIZE"));
}

void Checkout::compile(const std::string &File, const std::string &Command) {
  Entries += std::string(Entries.empty() ? "" : ",") + R"({"directory": ")" +
             path("build") + R"(", "file": ")" + path(File) +
             R"(", "command": ")" + Command + " -I../include -c '" +
             path(File) + "'\"}\n";
  write("build/compile_commands.json", "[" + Entries + "]");
}

void Checkout::addUnit(const std::string &Name, unsigned Bytes) {
  std::string File = "src/" + Name + ".cpp";
  write(File, "#include \"task.h\"\n" +
                  coroutineKeeping(Name, std::to_string(Bytes)));
  compile(File);
}

std::string Checkout::auditJson(const Words &Arguments, int Status) const {
  Words Line = {"audit", "--format=json"};
  Line.insert(Line.end(), Arguments.begin(), Arguments.end());
  Outcome Done = awaitlens(Line);
  EXPECT_EQ(Done.Status, Status) << Done.Err;
  return Done.Out;
}

Result Checkout::audit(const Words &Arguments, int Status) const {
  return parsed(auditJson(Arguments, Status));
}

Outcome Checkout::shell(const std::string &Script) const {
  return run({"bash", "-c", Script, buildPath("bin/awaitlens")});
}

std::string coroutineKeeping(const std::string &Name,
                             const std::string &Bytes) {
  return "Task " + Name + "() {\n  char kept[" + Bytes +
         "];\n  use(kept);\n  co_await std::suspend_always{};\n  "
         "use(kept);\n}\n";
}

Result parsed(const std::string &Json) {
  llvm::Expected<Result> Read = parseResult(Json, "the output");
  if (!Read)
    throw std::runtime_error(llvm::toString(Read.takeError()));
  return std::move(*Read);
}

Words unitsOf(const Result &Document) {
  Words Files;
  Files.reserve(Document.Units.size());
  for (const Unit &Each : Document.Units)
    Files.push_back(Each.File);
  return Files;
}

uint64_t keptBytes(const Result &Document, std::string_view Name) {
  for (const Variable &Each : named(Document, Name).Variables)
    if (Each.Name == "kept")
      return Each.Size;
  return 0;
}

} // namespace awaitlens::test
