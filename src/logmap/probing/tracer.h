// Follows a value backwards to where it was made: through locals and merges, into the methods that return it,
// out to the callers that pass it, and back to the initialisers of final fields. This is the demand-driven
// half of the probe's abstract interpretation; TextReader gives meaning to what it finds.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "jvm/data_flow.h"
#include "jvm/descriptor.h"
#include "jvm/program.h"

namespace logwright::logmap::probing {

struct Frame;

// A value of one activation of a method.
struct Ref {
  const Frame* frame = nullptr;
  jvm::Value value;
  std::uint32_t at = 0;   // the instruction that uses it, which fixes the state of a mutable object
  std::string_view type;  // the descriptor that this use declares, if any

  // The opcode that makes the value; kNop for parameters, merges and caught exceptions.
  jvm::Opcode op() const;
  const jvm::Instruction& instruction() const;
  jvm::MemberRef member() const;
  // What the instruction loads, if it loads a constant.
  jvm::Constant constant() const;
  Ref operand(std::uint32_t slot, std::string_view declared = {}) const;
  Ref with(jvm::Value other) const { return {frame, other, at, type}; }
  bool is(const Ref& other) const { return frame == other.frame && value == other.value; }
};

using Refs = std::vector<Ref>;

// One activation of a method. A parameter is bound if its argument is known.
struct Frame {
  jvm::MethodId method;
  const jvm::DataFlow* body = nullptr;
  const jvm::ConstantPool* pool = nullptr;
  const Frame* parent = nullptr;  // the frame whose question led here
  std::vector<Ref> arguments;     // by local slot
  jvm::DeadEdges dead;

  const jvm::Code& code() const { return body->code(); }
  bool is_live(std::uint32_t at) const {
    return body->is_reachable(at) && !dead.is_dead(body->flow().block_of(at));
  }
  const Ref* binding(jvm::Value value) const;
};

// A call or an `invokedynamic` in a frame.
struct Call {
  Call(const Frame& in, std::uint32_t instruction);
  // The call that makes `origin`, if one does.
  static std::optional<Call> of(const Ref& origin);

  const Frame* frame;
  std::uint32_t at;
  jvm::Opcode op;
  jvm::MemberRef target;
  jvm::ParameterTypes types;

  bool has_receiver() const { return op != jvm::Opcode::kInvokestatic && op != jvm::Opcode::kInvokedynamic; }
  bool is(std::string_view owner, std::string_view name) const {
    return target.name == name && target.owner == owner;
  }
  std::string_view returns() const { return jvm::return_type(target.descriptor); }
  Ref receiver() const { return {frame, frame->body->operand(at, 0), at}; }
  Ref argument(std::size_t index) const;
  // The receiver, if there is one, and then the arguments.
  Refs operands() const;
  Ref result() const { return {frame, jvm::Value::result(at), at, returns()}; }
};

// Not thread-safe: each task has its own. It owns the frames and caches the bodies that it decodes.
class Tracer {
 public:
  using CallTest = absl::FunctionRef<bool(const Call&)>;

  explicit Tracer(const jvm::Program& program) : program_(program) {}

  const jvm::Program& program() const { return program_; }
  const jvm::Code& code(jvm::MethodId method);

  // Begins a question about `method`, with a full budget. Earlier frames end. A lambda's captured values are
  // bound to the method that makes it.
  const Frame& start(jvm::MethodId method);
  bool is_exhausted() const { return budget_ <= 0; }
  const Frame& root() const { return frames_.front(); }

  // One level of a recursive search. It is false once the question has used up its time or its depth.
  class Step {
   public:
    explicit Step(Tracer& tracer)
        : tracer_(tracer), allowed_(++tracer.depth_ <= kDeepest && tracer.budget_-- > 0) {}
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --tracer_.depth_; }
    explicit operator bool() const { return allowed_; }

   private:
    static constexpr int kDeepest = 300;
    Tracer& tracer_;
    bool allowed_;
  };

  // The activation that passes `operands` to `method`; null if it has no code or is already being read.
  const Frame* enter(jvm::MethodId method, std::span<const Ref> operands, const Frame* parent);

  // What `ref` is a copy of, behind locals, bound parameters, boxing and the like.
  Refs origins(const Ref& ref);
  // The same, and also behind final fields and the results of calls, except those that `stop` accepts.
  Refs deep_origins(const Ref& ref, CallTest stop, bool assume_final = false);
  Refs deep_origins(const Ref& ref);
  std::optional<Ref> only_origin(const Ref& ref);
  std::optional<std::int64_t> integer(const Ref& ref);
  std::optional<bool> is_null(const Ref& ref);

  // The one method that a virtual call can run, if the program has only one.
  jvm::MethodId only_target(const jvm::MemberRef& called) const;
  // The activations that a call may start, if there are only a few. The program's own implementations of an
  // interface are taken to be all, unless a lambda could be one.
  std::vector<const Frame*> callees(const Call& call);
  // The call that the lambda whose body `frame` runs is given to.
  std::optional<Call> lambda_consumer(const Frame& frame);
  // The activation that a call starts, if only one method can run.
  const Frame* callee(const Call& call);
  // The activation that runs a supplier: a lambda, or an object with `get`, `apply` or `invoke`.
  const Frame* supplier(const Ref& origin);
  // What a frame can return. Results that exist only after an exception are left out if there are others.
  static Refs results(const Frame& frame);
  // What a field read can give; empty unless the field keeps the value that its class gives it. With
  // `assume_final`, any field is taken to do so.
  Refs stored_values(const Ref& read, bool assume_final = false);

  // The method that a virtual call runs, if its receiver is made in sight or is a constant.
  jvm::MethodId exact_target(const Call& call);
  // The constructor call of a `new`.
  static std::optional<Call> constructor(const Ref& origin);
  // The elements of an array or a Scala sequence that is filled in plain sight.
  std::optional<Refs> elements(const Ref& array);
  // The values in its own frame that `ref` is, looking behind calls that return their receiver.
  static jvm::Values roots(const Ref& ref, CallTest returns_receiver);

 private:
  struct Body {
    jvm::Code code;  // moves into `flow` when that is built
    std::unique_ptr<jvm::DataFlow> flow;
  };

  Body& body(jvm::MethodId method);
  Frame& new_frame(jvm::MethodId method, const Frame* parent);
  void bind(Frame& frame, std::span<const Ref> operands) const;
  void bind_captures(Frame& frame, int depth);
  std::optional<jvm::Location> lambda_site(jvm::MethodId method);
  std::vector<jvm::MethodId> targets(const jvm::MemberRef& called) const;
  void add_origins(const Ref& ref, int depth, Refs& out);
  void add_deep_origins(const Ref& ref, CallTest stop, bool assume_final, int depth, Refs& out);
  const Frame* enter_lambda(const Ref& origin, std::span<const Ref> arguments);
  bool is_written_later(jvm::FieldId field);
  void add_stores(const Frame& frame, jvm::FieldId field, Refs& out);
  void prune_branches(Frame& frame);
  std::optional<std::uint32_t> taken_successor(const Frame& frame, std::uint32_t at);

  const jvm::Program& program_;
  absl::flat_hash_map<jvm::MethodId, std::unique_ptr<Body>> bodies_;
  absl::flat_hash_map<jvm::ClassId, absl::flat_hash_map<jvm::MethodId, jvm::Location>> lambda_sites_;
  std::deque<Frame> frames_;
  int budget_ = 0;
  int depth_ = 0;
  int receivers_followed_ = 0;
};

// The method of the source that a compiler's method belongs to: `lambda$run$0` and `$anonfun$run$1` give
// `run`.
std::string_view source_method_name(std::string_view name);

inline bool is_scala_closure(std::string_view method_name) { return method_name.starts_with("$anonfun$"); }

// The operand that a call merely hands back, boxed, checked or wrapped.
std::optional<Ref> passed_through(const Call& call);

}  // namespace logwright::logmap::probing
