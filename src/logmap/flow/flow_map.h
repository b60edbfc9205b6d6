// AutoLog's second phase: a program's call graph, pruned to the methods that can reach a statement, with
// each of those reduced to a flow graph. It depends on neither levels nor labels (see walk/guidance.h), and
// never changes once built, so any number of threads may read it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "jvm/program.h"
#include "logmap/statement.h"

namespace logwright::jvm {
class CallGraph;
}

namespace logwright::logmap {

class FlowGraphs;

enum class EntryKind : uint8_t {
  kMain,         // `public static void main(String[])`
  kThread,       // the body of a thread or of a task
  kCallback,     // a library or a framework calls it
  kInitializer,  // a static initialiser
  kOutside,      // nothing in the code calls it, but other code can
};
// "main", "thread", "callback", "initializer" or "outside".
std::string_view entry_kind_name(EntryKind kind);

// A method at which sequences start.
struct Entry {
  jvm::MethodId method;
  EntryKind kind = EntryKind::kOutside;
};

// What the code around a statement says about it. Each holds for all the statement's sites.
struct Evidence {
  // The class that the author's `catch` names (`java/io/IOException`), if the statement runs only after
  // that catch. Empty otherwise: the handlers of `finally` and try-with-resources do not count.
  std::string_view caught;
  // Every path from the statement leaves its method by a `throw` or by System.exit.
  bool ends_in_throw = false;
};

class FlowMap {
 public:
  // Both must outlive the map.
  FlowMap(const jvm::Program& program, const Statements& statements);
  ~FlowMap();

  const jvm::Program& program() const { return program_; }
  const Statements& statements() const { return statements_; }
  const jvm::CallGraph& calls() const { return *calls_; }
  const FlowGraphs& graphs() const { return *graphs_; }

  // Those of the program's own code that can reach a statement, ordered by method.
  std::span<const Entry> entries() const { return entries_; }
  const Evidence& evidence(StatementId statement) const { return evidence_[statement]; }
  // Whether the method can reach a statement, and so survived pruning.
  bool is_kept(jvm::MethodId method) const;
  // The kept methods that `Class.method` names, overloads included. The class may lack its package.
  // Throws Error, with the cause or the near misses, if there is none.
  std::vector<jvm::MethodId> find_methods(std::string_view name) const;

 private:
  const jvm::Program& program_;
  const Statements& statements_;
  std::unique_ptr<jvm::CallGraph> calls_;
  std::unique_ptr<FlowGraphs> graphs_;
  std::vector<Entry> entries_;
  IdVector<StatementId, Evidence> evidence_;
};

}  // namespace logwright::logmap
