#include "Report/Diagram.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace awaitlens {
namespace {

struct Node {
  std::string Id;
  std::vector<std::string> Lines;
  bool IsState = false;
};

struct Arrow {
  std::string From;
  std::string To;
  std::string Label;
  bool Dashed = false;
};

/// What both languages draw.
struct Diagram {
  std::vector<Node> Nodes;
  std::vector<Arrow> Arrows;
};

std::string nodeId(std::optional<StateId> Id) {
  return Id ? "s" + std::to_string(*Id) : "destroyed";
}

std::string listOf(std::vector<std::string> Items) {
  constexpr size_t MostListed = 6;
  if (size_t Count = Items.size(); Count > MostListed) {
    Items.resize(MostListed);
    Items.push_back(std::to_string(Count - MostListed) + " more");
  }
  return llvm::join(Items, ", ");
}

bool isNamed(const Variable &Var) {
  return Var.Kind == VariableKind::Parameter ||
         Var.Kind == VariableKind::Local || Var.Kind == VariableKind::This;
}

Node stateNode(const Coroutine &Coro, StateId Id) {
  const State &Suspension = Coro.States[Id];
  std::string Facts = describePlace(Suspension.Where, Coro) + ", ";
  Facts += Suspension.NeverSuspends
               ? "never suspends"
               : countOf(Suspension.LiveBytes, "live byte");
  if (Coro.Layout && Coro.Layout->HeaviestState == Id)
    Facts += " (heaviest)";
  std::vector<std::string> Lines = {
      std::to_string(Id) + ": " + describeState(Suspension, 48), Facts};

  std::vector<std::string> Live;
  for (const LiveVariable &Each : Suspension.Live)
    if (isNamed(Coro.Variables[Each.Id]))
      Live.push_back(describeVariable(Coro.Variables[Each.Id]));
  if (!Live.empty())
    Lines.push_back("live: " + listOf(Live));
  std::set<std::string> Targets;
  for (const SelfBorrow &Borrow : Suspension.Borrows)
    Targets.insert(describeVariable(Coro.Variables[Borrow.Target], 32));
  if (!Targets.empty())
    Lines.push_back("self-borrowed: " +
                    listOf({Targets.begin(), Targets.end()}));
  return {nodeId(Id), Lines, /*IsState=*/true};
}

Arrow edgeArrow(const Coroutine &Coro, const Edge &Step) {
  Arrow Drawn{nodeId(Step.From), nodeId(Step.To), "",
              Step.Kind != EdgeKind::Resume};
  if (Step.Kind == EdgeKind::Destroy)
    Drawn.Label = "destroy";
  if (Step.Kind == EdgeKind::Exception)
    Drawn.Label = Step.Handler
                      ? "catch at " + describePlace(*Step.Handler, Coro)
                      : "unhandled_exception";
  return Drawn;
}

Diagram buildDiagram(const Coroutine &Coro) {
  Diagram Drawn;
  std::string Facts = describeSize(Coro);
  if (Coro.SelfReferential)
    Facts += ", self-referential";
  Drawn.Nodes.push_back({"called", {shortenName(Coro.Name), Facts}});
  if (Coro.States.empty())
    return Drawn;
  for (StateId Id = 0; Id < Coro.States.size(); ++Id)
    Drawn.Nodes.push_back(stateNode(Coro, Id));
  Drawn.Nodes.push_back({nodeId(std::nullopt), {"frame destroyed"}});
  Drawn.Arrows.push_back({"called", nodeId(0)});
  for (const Edge &Step : Coro.Edges)
    Drawn.Arrows.push_back(edgeArrow(Coro, Step));
  return Drawn;
}

std::string dotEscape(llvm::StringRef Text) {
  std::string Escaped;
  for (char Letter : printable(Text)) {
    if (Letter == '"' || Letter == '\\')
      Escaped += '\\';
    Escaped += Letter;
    // Graphviz reads HTML's entities in a label.
    if (Letter == '&')
      Escaped += "amp;";
  }
  return Escaped;
}

/// Mermaid reads HTML, Markdown and directives in a label, so everything that
/// is not known to be plain becomes an entity.
std::string mermaidEscape(llvm::StringRef Text) {
  std::string Shown = printable(Text);
  std::string Escaped;
  for (auto [At, Letter] : llvm::enumerate(Shown)) {
    bool JoinsWords = Letter == '_' && At > 0 && llvm::isAlnum(Shown[At - 1]) &&
                      llvm::isAlnum(Shown[At + 1]);
    if (llvm::isAlnum(Letter) || !llvm::isASCII(Letter) || JoinsWords ||
        llvm::StringRef(" .,:()-+=/").contains(Letter))
      Escaped += Letter;
    else
      Escaped += "#" + std::to_string(Letter) + ";";
  }
  return Escaped;
}

} // namespace

void writeDot(const Coroutine &Coro, llvm::raw_ostream &OS) {
  Diagram Drawn = buildDiagram(Coro);
  OS << "digraph coroutine {\n"
     << "  node [fontname=\"monospace\", fontsize=11];\n"
     << "  edge [fontname=\"monospace\", fontsize=9];\n";
  for (const Node &Each : Drawn.Nodes)
    OS << "  " << Each.Id << " [shape=" << (Each.IsState ? "box" : "oval")
       << ", label=\""
       << llvm::join(llvm::map_to_vector(Each.Lines, dotEscape), "\\n")
       << "\"];\n";
  for (const Arrow &Each : Drawn.Arrows) {
    OS << "  " << Each.From << " -> " << Each.To;
    if (Each.Dashed)
      OS << " [style=dashed, label=\"" << dotEscape(Each.Label) << "\"]";
    OS << ";\n";
  }
  OS << "}\n";
}

void writeMermaid(const Coroutine &Coro, llvm::raw_ostream &OS) {
  Diagram Drawn = buildDiagram(Coro);
  OS << "flowchart TD\n";
  for (const Node &Each : Drawn.Nodes)
    OS << "  " << Each.Id << (Each.IsState ? "[\"" : "([\"")
       << llvm::join(llvm::map_to_vector(Each.Lines, mermaidEscape), "<br>")
       << (Each.IsState ? "\"]\n" : "\"])\n");
  for (const Arrow &Each : Drawn.Arrows) {
    OS << "  " << Each.From;
    if (Each.Dashed)
      OS << " -.->|\"" << mermaidEscape(Each.Label) << "\"| ";
    else
      OS << " --> ";
    OS << Each.To << '\n';
  }
}

} // namespace awaitlens
