#include "Report/Lowered.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <set>

namespace awaitlens {
namespace {

bool isIdentifier(llvm::StringRef Text) {
  return !Text.empty() && !llvm::isDigit(Text.front()) &&
         llvm::all_of(Text, [](char Letter) {
           return llvm::isAlnum(Letter) || Letter == '_' ||
                  !llvm::isASCII(Letter);
         });
}

/// Puts an array's bounds after the name, where C++ has them.
std::string declare(llvm::StringRef Type, const std::string &Name) {
  size_t Bounds = Type.size();
  while (Type.take_front(Bounds).ends_with(']') && Type.contains('['))
    Bounds = std::min(Type.rfind('[', Bounds), Bounds - 1);
  std::string Base = shortenName(Type.take_front(Bounds).rtrim(), 44);
  if (Base.empty())
    Base = "auto";
  bool Tight = Base.ends_with('*') || Base.ends_with('&');
  return Base + (Tight ? "" : " ") + Name + Type.drop_front(Bounds).str();
}

std::string bytesField(const std::string &Name, uint64_t Size) {
  return "char " + Name + "[" + std::to_string(Size) + "]";
}

std::string stateLabel(std::optional<StateId> Id) {
  return Id ? "state" + std::to_string(*Id) : "end";
}

class Lowering {
public:
  explicit Lowering(const Coroutine &Coro) : Coro(Coro), Layout(*Coro.Layout) {
    for (const Slot &Place : Layout.Slots)
      Stored.insert(Place.Occupants.begin(), Place.Occupants.end());
    for (const Variable &Var : Coro.Variables)
      Names.push_back(uniqueName(stemOf(Var)));
  }

  void writeFrame() {
    line("struct alignas(" + std::to_string(Layout.Align) + ") Frame {",
         describeSize(Coro));
    for (const Slot &Place : Layout.Slots)
      writeSlot(Place);
    line("};");
  }

  void writeRamp() {
    line("\n// The ramp is what a caller calls.");
    writeRampSignature();
    if (Layout.Allocated)
      line("  Frame *frame = " + allocatorScope() + "operator new(" +
           std::to_string(Layout.Size) + ");");
    else
      line("  Frame *frame = /* on the stack */;",
           "every suspension was optimised away");
    line("  frame->resume_fn = resume;");
    line("  frame->destroy_fn = destroy;");
    for (const Variable &Var : Coro.Variables)
      if (isInput(Var) && Stored.contains(Var.Id))
        writeCopy(Var);
    line("  new (&frame->promise) Promise;");
    line("  auto result = frame->promise.get_return_object();");
    writeSuspension(0, "return result;");
    line("  resume(frame);", Coro.Start == StartKind::Lazy
                                 ? "not reached: it starts lazily"
                                 : "runs to the first suspension");
    line("  return result;");
    line("}");
  }

  void writeResume() {
    line("\nvoid resume(Frame *frame) {");
    line("  switch (frame->index) {");
    for (auto [Id, Suspension] : llvm::enumerate(Coro.States)) {
      if (Id > 0) {
        line("");
        line("  " + stateLabel(Id) + ":",
             describePlace(Suspension.Where, Coro));
        writeSuspension(Id, "return;", "    ");
      }
      if (Suspension.Kind != StateKind::Final)
        writeContinuation(Id);
    }
    line("  }");
    line("  destroy(frame);", "if the final suspend does not suspend");
    line("}");
  }

  void writeDestroy() {
    line("\nvoid destroy(Frame *frame) {");
    line("  switch (frame->index) {");
    for (auto [Id, Suspension] : llvm::enumerate(Coro.States)) {
      if (Suspension.NeverSuspends)
        continue;
      line("  case " + std::to_string(Id) + ":");
      std::set<VariableId, std::greater<>> LastFirst;
      for (const LiveVariable &Live : Suspension.Live)
        LastFirst.insert(Live.Id);
      for (VariableId Var : LastFirst)
        if (!isInput(Coro.Variables[Var]))
          writeDestructor(Coro.Variables[Var], "    ");
      line("    break;");
    }
    line("  }");
    line("  std::destroy_at(&frame->promise);");
    for (const Variable &Var : llvm::reverse(Coro.Variables))
      if (isInput(Var))
        writeDestructor(Var, "  ");
    if (Layout.Allocated)
      line("  " + allocatorScope() + "operator delete(frame);");
    line("}");
  }

  std::string Text;

private:
  static bool isInput(const Variable &Var) {
    return Var.Kind == VariableKind::Parameter ||
           Var.Kind == VariableKind::This;
  }

  std::string stemOf(const Variable &Var) const {
    if (Var.Kind == VariableKind::This)
      return Coro.Kind == CoroutineKind::Lambda ? "closure" : "self";
    if (Var.Kind == VariableKind::Awaiter && Var.OperandOf)
      return "awaiter" + std::to_string(*Var.OperandOf);
    if (Var.Kind == VariableKind::Temporary || !isIdentifier(Var.Name) ||
        Var.Name == "this")
      return std::string(nameOf(Var.Kind));
    return Var.Name;
  }

  std::string uniqueName(const std::string &Stem) {
    std::string Name = Stem;
    while (!Taken.insert(Name).second)
      Name = Stem + std::to_string(++Repeats[Stem] + 1);
    return Name;
  }

  std::string access(VariableId Var) const {
    return (Stored.contains(Var) ? "frame->" : "") + Names[Var];
  }

  std::string allocatorScope() const {
    return Coro.Allocator == AllocatorKind::Promise ? "Promise::" : "::";
  }

  /// A newline at the start of Code gives an empty line.
  void line(llvm::StringRef Code, const std::string &Comment = "") {
    constexpr size_t CommentColumn = 48;
    if (Code.consume_front("\n"))
      Text += '\n';
    Text += printable(Code);
    if (!Comment.empty())
      Text += std::string(CommentColumn -
                              std::min(CommentColumn - 1, displayWidth(Code)),
                          ' ') +
              "// " + printable(Comment);
    Text += '\n';
  }

  std::string fieldWithoutOccupant(const Slot &Place) {
    switch (Place.Kind) {
    case SlotKind::ResumeFn:
      return "void (*resume_fn)(Frame *)";
    case SlotKind::DestroyFn:
      return "void (*destroy_fn)(Frame *)";
    case SlotKind::Promise:
      return "Promise promise";
    case SlotKind::Index:
      return "uint" + std::to_string(Place.Size * 8) + "_t index";
    case SlotKind::Data:
      return bytesField(uniqueName("unknown"), Place.Size);
    default:
      return bytesField(uniqueName(std::string(nameOf(Place.Kind))),
                        Place.Size);
    }
  }

  void writeOccupant(const Variable &Var, const Slot &Place,
                     const std::string &Indent, std::string Comment) {
    bool IsPart = Place.Size < Var.Size;
    std::string Name = Declared.insert(Var.Id).second
                           ? Names[Var.Id]
                           : uniqueName(Names[Var.Id]);
    if (IsPart || describeVariable(Var) != Name)
      Comment += (Comment.empty() ? "" : ": ") +
                 std::string(IsPart ? "part of " : "") + describeVariable(Var);
    // A spilled value's type is described, not named.
    bool HasType = !IsPart && Var.Kind != VariableKind::Spill;
    line(
        Indent +
            (HasType ? declare(Var.Type, Name) : bytesField(Name, Place.Size)) +
            ";",
        Comment);
  }

  void writeSlot(const Slot &Place) {
    std::string Comment = "at " + std::to_string(Place.Offset) + ", " +
                          countOf(Place.Size, "byte");
    if (Place.Kind == SlotKind::ElidedFrame)
      Comment += ": " + describeSlot(Place, Coro);
    if (Place.Occupants.empty()) {
      line("  " + fieldWithoutOccupant(Place) + ";", Comment);
    } else if (Place.Occupants.size() == 1) {
      writeOccupant(Coro.Variables[Place.Occupants[0]], Place, "  ", Comment);
    } else {
      line("  union {", Comment);
      for (VariableId Var : Place.Occupants)
        writeOccupant(Coro.Variables[Var], Place, "    ", "");
      line("  };");
    }
  }

  void writeRampSignature() {
    line(declare(Coro.ReturnType, shortenName(Coro.Name)) + "(");
    line("    /* result */",
         "hidden: its address, if it is returned in memory");
    std::vector<const Variable *> Inputs;
    for (const Variable &Var : Coro.Variables)
      if (isInput(Var))
        Inputs.push_back(&Var);
    std::ranges::stable_partition(Inputs, [](const Variable *Var) {
      return Var->Kind == VariableKind::This;
    });
    for (const Variable *Var : Inputs)
      line("    " + declare(Var->Type, Names[Var->Id]) +
               (Var == Inputs.back() ? "" : ","),
           Var->Kind == VariableKind::This ? "hidden: this" : "");
    line(") {");
  }

  void writeCopy(const Variable &Var) {
    const std::string &Name = Names[Var.Id];
    std::string Field = "  frame->" + Name + " = ";
    if (Var.Kind == VariableKind::This)
      line(Field + Name + ";", "only the pointer is copied");
    else if (Var.Type.ends_with('&'))
      line(Field + Name + ";", "only the reference is copied");
    else
      line(Field + "std::move(" + Name + ");");
  }

  std::string awaiterOf(StateId Id) const {
    for (const Variable &Var : Coro.Variables)
      if (Var.Kind == VariableKind::Awaiter && Var.OperandOf == Id)
        return access(Var.Id);
    return "awaiter" + std::to_string(Id);
  }

  static std::string operandOf(const State &Suspension) {
    std::string Written = shortenExpression(Suspension.Awaited, 56);
    if (Suspension.Kind == StateKind::Await)
      return Written;
    if (Suspension.Kind == StateKind::Yield)
      return "frame->promise.yield_value(" + Written + ")";
    return "frame->promise." + std::string(nameOf(Suspension.Kind)) +
           "_suspend()";
  }

  std::string describeLive(const State &Suspension) const {
    std::vector<std::string> Kept;
    for (const LiveVariable &Live : Suspension.Live)
      if (Stored.contains(Live.Id))
        Kept.push_back(Names[Live.Id]);
    return Kept.empty() ? "" : "keeps " + llvm::join(Kept, ", ");
  }

  void writeSuspension(StateId Id, const std::string &Return,
                       const std::string &Indent = "  ") {
    const State &Suspension = Coro.States[Id];
    std::string Awaiter = awaiterOf(Id);
    if (!Suspension.AwaiterType.empty())
      line(Indent + "// The awaiter is " +
           shortenName(Suspension.AwaiterType, 70));
    line(Indent + Awaiter + " = get_awaiter(" + operandOf(Suspension) + ");",
         Suspension.NeverSuspends ? "never suspends" : "");
    if (Suspension.NeverSuspends)
      return;
    line(Indent + "if (!" + Awaiter + ".await_ready()) {");
    if (Suspension.Kind == StateKind::Final)
      line(Indent + "  frame->resume_fn = nullptr;", "done() is now true");
    line(Indent + "  frame->index = " + std::to_string(Id) + ";",
         describeLive(Suspension));
    line(Indent + "  " + Awaiter + ".await_suspend(handle(frame));");
    line(Indent + "  " + Return);
    line(Indent + "}");
  }

  void writeContinuation(StateId Id) {
    if (Id == 0 || !Coro.States[Id].NeverSuspends)
      line("  case " + std::to_string(Id) + ":");
    line("    " + awaiterOf(Id) + ".await_resume();");
    std::vector<std::string> Next;
    for (const Edge &Step : Coro.Edges) {
      if (Step.From == Id && Step.Kind == EdgeKind::Resume)
        Next.push_back(stateLabel(Step.To));
      if (Step.From == Id && Step.Kind == EdgeKind::Exception)
        line("    // An exception goes through " +
             (Step.Handler
                  ? "the catch at " + describePlace(*Step.Handler, Coro)
                  : "promise.unhandled_exception()") +
             " to " + stateLabel(Step.To));
    }
    line("    /* the body, from " + describePlace(Coro.States[Id].Where, Coro) +
         " */");
    for (const std::string &Label : Next)
      line(std::string("    ") + (&Label == &Next.back() ? "" : "if (...) ") +
           "goto " + Label + ";");
  }

  void writeDestructor(const Variable &Var, const std::string &Indent) {
    if (Var.HasDestructor)
      line(Indent + "std::destroy_at(&" + access(Var.Id) + ");",
           Stored.contains(Var.Id) ? "" : "optimised out of the frame");
  }

  const Coroutine &Coro;
  const Frame &Layout;
  /// An identifier for each variable.
  std::vector<std::string> Names;
  llvm::StringSet<> Taken = {"frame",  "promise",   "index",
                             "result", "resume_fn", "destroy_fn"};
  std::map<std::string, unsigned> Repeats;
  std::set<VariableId> Stored;
  std::set<VariableId> Declared;
};

} // namespace

std::string loweredText(const Coroutine &Coro) {
  std::string Heading =
      "// " + printable(shortenName(Coro.Name) + " at " + toString(Coro.Where));
  if (Coro.SelfReferential)
    Heading += ", self-referential";
  if (!Coro.Layout || Coro.States.empty())
    return Heading + "\n// It is never instantiated, so nothing is lowered.\n";
  Lowering Code(Coro);
  Code.writeFrame();
  Code.writeRamp();
  Code.writeResume();
  Code.writeDestroy();
  return Heading + "\n// Pseudo-C++. The offsets are " +
         (isEstimate(Coro) ? "an estimate" : "the compiler's") +
         "; states are numbered in source order.\n" +
         "using Promise = " + printable(shortenName(Coro.PromiseType, 80)) +
         ";\n\n" + Code.Text;
}

} // namespace awaitlens
