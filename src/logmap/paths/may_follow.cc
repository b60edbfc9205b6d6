#include "logmap/paths/may_follow.h"

#include <absl/container/flat_hash_set.h>

#include <deque>

#include "logmap/paths/open_calls.h"
#include "logmap/walk/distances.h"

namespace logwright::logmap {
namespace {

using jvm::FunctionId;
using jvm::Op;
using jvm::OpKind;

// Runs from just after a statement along all paths that log nothing, and collects the statements where they
// end. A path may pass one hub: through two, any statement would follow any other.
class FollowerSearch {
 public:
  FollowerSearch(const Guidance& guidance, const OpenCalls& open_calls)
      : distances_(guidance.distances()), graphs_(guidance.map().graphs()), calls_(guidance.map().calls()),
        statements_(guidance.map().statements()), open_calls_(open_calls), found_(statements_.size()) {}

  std::vector<bool> run(StatementId statement) {
    for (const jvm::Location site : statements_[statement].sites) {
      const FunctionId function(site.method.value);
      const jvm::Body& body = calls_.body(function);
      for (const Op& op : body.ops) {
        if (op.kind == OpKind::kMark && op.instruction == site.instruction) add(function, body.block_of(op), body.index_of(op) + 1, {true, true});
      }
    }
    return finish();
  }

  std::vector<bool> run_into(const OpenCalls::Hub& hub) {
    for (const FunctionId target : hub.targets) enter(target, false);
    return finish();
  }

  std::vector<bool> run_out_of(const OpenCalls::Hub& hub) {
    for (const CallSite site : hub.sites) resume(site, {}, false);
    return finish();
  }

  // Each is twice the hub's number, plus one for the way out of it.
  const absl::flat_hash_set<uint32_t>& hubs_passed() const { return hubs_passed_; }

 private:
  std::vector<bool> finish() {
    for (; !pending_.empty(); pending_.pop_front()) scan(Point(pending_.front()));
    return std::move(found_);
  }

  struct Mode {
    bool may_return = false;  // it was not entered by this search, so its caller is unknown
    bool may_pass_hub = false;
  };
  struct Point {
    FunctionId function;
    uint32_t block;
    uint32_t op;
    Mode mode;
  };
  enum class Visit : uint8_t { kPoint, kLeave };

  bool is_new(Visit visit, uint32_t first, uint32_t second, Mode mode) {
    const auto kind = static_cast<uint8_t>(static_cast<int>(visit) * 4 + (mode.may_return ? 2 : 0) + (mode.may_pass_hub ? 1 : 0));
    return seen_.emplace(first, second, kind).second;
  }
  void add(FunctionId function, uint32_t block, uint32_t op, Mode mode) {
    // An empty block starts at the same operation as the next.
    if (is_new(Visit::kPoint, function.value, op + block, mode)) pending_.push_back({function, block, op, mode});
  }
  void add_block(FunctionId function, uint32_t block, Mode mode) { add(function, block, calls_.body(function).blocks[block].first_op, mode); }

  void enter(FunctionId callee, bool may_pass_hub) {
    if (!graphs_.pruning()[callee].logs && !(may_pass_hub && open_calls_.leads_anywhere(callee))) return;
    if (calls_.dispatch(callee) != nullptr) {
      if (!is_new(Visit::kPoint, callee.value, 0, {false, may_pass_hub})) return;
      for (const uint32_t target : calls_.callees()[callee.value]) enter(FunctionId(target), may_pass_hub);
    } else if (!calls_.body(callee).empty()) {
      add_block(callee, 0, {false, may_pass_hub});
    }
  }

  void scan(const Point& point) {
    const jvm::Body& body = calls_.body(point.function);
    std::span<const jvm::BodyEdge> edges = body.edges(point.block);
    const Op* guard = nullptr;
    for (uint32_t index = point.op; index < body.blocks[point.block + 1].first_op; ++index) {
      const Op& op = body.ops[index];
      if (op.kind == OpKind::kMark) {
        const LogCall& call = statements_.calls()[op.ref];
        if (call.kind == LogCall::Kind::kGuard) guard = &op;
        if (!call.statement || !distances_.is_enabled(call.statement)) continue;
        found_[call.statement.value] = true;
        const bool may_be_silent = call.kind == LogCall::Kind::kWrapperCall;
        if (!may_be_silent) return;
      } else if (op.kind == OpKind::kBranch && guard != nullptr && guard->result == op.a && op.b == jvm::kNoRegister) {
        const Distances::Guard state = distances_.guard(guard->ref);
        if (state != Distances::Guard::kUnknown) edges = edges.subspan(holds(state == Distances::Guard::kOn, static_cast<jvm::Compare>(op.detail), 0), 1);
      } else if (op.kind == OpKind::kReturn && point.mode.may_return) {
        leave(point.function, {}, point.mode.may_pass_hub);
      } else if (op.kind == OpKind::kThrow) {
        const auto kind = static_cast<jvm::ThrowKind>(op.detail);
        raise(point, {kind == jvm::ThrowKind::kAgain ? calls_.types().throwable : jvm::TypeId(op.ref), kind == jvm::ThrowKind::kExact});
      } else if ((op.kind == OpKind::kCall || op.kind == OpKind::kRisk) && !pass_call(point, op)) {
        return;
      }
    }
    for (const jvm::BodyEdge& edge : edges) add_block(point.function, edge.block, point.mode);
  }

  // Returns whether it can come back with nothing logged.
  bool pass_call(const Point& point, const Op& op) {
    const jvm::Body& body = calls_.body(point.function);
    if (point.mode.may_return || !body.handlers(point.block).empty()) {
      const jvm::Summary effect = graphs_.summaries().of_op(point.function, point.block, op);
      for (const jvm::Thrown thrown : effect.throws) raise(point, thrown);
      for (const jvm::BodyHandler& handler : body.handlers(point.block)) {
        if (effect.uses_outside) add_block(point.function, handler.block, point.mode);
      }
    }
    if (op.kind != OpKind::kCall) return true;
    const jvm::Call& call = body.calls[op.ref];
    if (point.mode.may_pass_hub) {
      for (const uint32_t hub : open_calls_.hubs_called_by(call)) hubs_passed_.insert(2 * hub);
    }
    if (call.callee && call.timing != jvm::Timing::kSpawn) enter(call.callee, point.mode.may_pass_hub);
    if (call.timing != jvm::Timing::kDirect || !call.callee || call.leaves_program) return graphs_.summaries().returns(call);
    const GraphId graph = graphs_.of(call.callee);
    const bool is_wrapper = &op != body.ops.data() && (&op - 1)->kind == OpKind::kMark && (&op - 1)->instruction == op.instruction;
    return !graph || is_wrapper ? graphs_.summaries().returns(call) : distances_.totals(graph).returns % kStopCost < kEventCost && distances_.totals(graph).returns < kDoubtfulCost;
  }

  void raise(const Point& point, jvm::Thrown thrown) {
    const auto land = [&](const jvm::BodyHandler& handler, jvm::Thrown) { add_block(point.function, handler.block, point.mode); };
    const bool escapes = route(calls_.types(), thrown, calls_.body(point.function).handlers(point.block), land);
    if (escapes && thrown.type && point.mode.may_return) leave(point.function, family_of(calls_.types(), thrown.type), point.mode.may_pass_hub);
  }

  // By an exception of the family `thrown`, or else by a return.
  void leave(FunctionId function, jvm::TypeId thrown, bool may_pass_hub) {
    if (!is_new(Visit::kLeave, function.value, thrown.value, {true, may_pass_hub})) return;
    for (const uint32_t caller : calls_.callers()[function.value]) {
      if (calls_.dispatch(FunctionId(caller)) != nullptr) leave(FunctionId(caller), thrown, may_pass_hub);
    }
    for (const CallSite site : open_calls_.sites_of(function)) resume(site, thrown, may_pass_hub);
    if (!may_pass_hub || thrown) return;
    for (const uint32_t hub : open_calls_.hubs_that_run(function)) {
      if (open_calls_[hub].repeats) hubs_passed_.insert(2 * hub);
      hubs_passed_.insert(2 * hub + 1);
    }
  }

  // A callback may be called again, and so may the others of its instruction.
  void resume(CallSite site, jvm::TypeId thrown, bool may_pass_hub) {
    const jvm::Body& body = calls_.body(site.function);
    const Op& op = body.ops[site.op];
    const uint32_t block = site.block;
    if (thrown) return raise({site.function, block, site.op, {true, may_pass_hub}}, {thrown});
    const jvm::Timing timing = body.calls[op.ref].timing;
    uint32_t next = site.op + 1;
    if (timing == jvm::Timing::kEach || timing == jvm::Timing::kFilter || timing == jvm::Timing::kUndecided) {
      const auto is_callback = [&](const Op& other) {
        return other.instruction == op.instruction && other.kind == OpKind::kCall && body.calls[other.ref].timing != jvm::Timing::kDirect;
      };
      while (next > body.blocks[block].first_op && is_callback(body.ops[next - 1])) --next;
    }
    add(site.function, block, next, {true, may_pass_hub});
  }

  const Distances& distances_;
  const FlowGraphs& graphs_;
  const jvm::CallGraph& calls_;
  const Statements& statements_;
  const OpenCalls& open_calls_;
  std::vector<bool> found_;
  absl::flat_hash_set<uint32_t> hubs_passed_;
  std::deque<Point> pending_;
  absl::flat_hash_set<std::tuple<uint32_t, uint32_t, uint8_t>> seen_;
};

}  // namespace

MayFollow::MayFollow(const Guidance& guidance)
    : guidance_(guidance), open_calls_(std::make_unique<OpenCalls>(guidance.map())), rows_(guidance.map().statements().size()), hub_rows_(2 * open_calls_->size()) {}

MayFollow::~MayFollow() = default;

const std::vector<bool>& MayFollow::followers(StatementId earlier) const {
  Row& row = rows_[earlier.value];
  std::call_once(row.once, [&] {
    FollowerSearch search(guidance_, *open_calls_);
    row.followers = search.run(earlier);
    for (const uint32_t passage : search.hubs_passed()) {
      const std::vector<bool>& beyond = followers_of_hub(passage);
      std::transform(beyond.begin(), beyond.end(), row.followers.begin(), row.followers.begin(), std::logical_or());
    }
  });
  return row.followers;
}

const std::vector<bool>& MayFollow::followers_of_hub(uint32_t passage) const {
  Row& row = hub_rows_[passage];
  std::call_once(row.once, [&] {
    FollowerSearch search(guidance_, *open_calls_);
    const OpenCalls::Hub& hub = (*open_calls_)[passage / 2];
    row.followers = passage % 2 == 0 ? search.run_into(hub) : search.run_out_of(hub);
  });
  return row.followers;
}

}  // namespace logwright::logmap
