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

// How far a path may still go. Without these bounds, any statement would follow any other through some hub.
struct Leeway {
  static constexpr uint8_t kUnbounded = UINT8_MAX;
  // Calls may throw out of the statement's own method and the callers up to this far above it.
  static constexpr uint8_t kNear = kUnbounded - 3;

  // To unknown callers: none in a callee that the path itself entered. It stays below kNear once it is there.
  uint8_t returns = 0;
  // 0: a hub has been passed, and no second may be. 1: only a proxy may. More: any, this many calls deep.
  uint8_t hubs = 0;

  Leeway in_caller() const {
    return {static_cast<uint8_t>(returns == kNear - 1 ? returns : returns - 1), hubs};
  }
  Leeway in_callee() const { return {0, static_cast<uint8_t>(hubs > 1 ? hubs - 1 : hubs)}; }
};
constexpr Leeway kFromStatement{Leeway::kUnbounded, 3};
constexpr Leeway kOutOfHub{3, 0};
constexpr uint8_t kReturnsAfterThrow = 6;

// Runs from just after a statement along the paths that log nothing, and collects the statements at their
// ends.
class FollowerSearch {
 public:
  FollowerSearch(const Guidance& guidance, const OpenCalls& open_calls)
      : distances_(guidance.distances()),
        graphs_(guidance.map().graphs()),
        calls_(guidance.map().calls()),
        statements_(guidance.map().statements()),
        open_calls_(open_calls),
        found_(statements_.size()) {}

  std::vector<bool> run(StatementId statement) {
    for (const jvm::Location site : statements_[statement].sites) {
      const FunctionId function(site.method.value);
      const jvm::Body& body = calls_.body(function);
      for (const Op& op : body.ops) {
        if (op.kind == OpKind::kMark && op.instruction == site.instruction)
          add({function, body.block_of(op), body.index_of(op) + 1}, kFromStatement);
      }
    }
    return finish();
  }

  std::vector<bool> run_into(const OpenCalls::Hub& hub) {
    for (const FunctionId target : hub.targets) enter(target, {});
    return finish();
  }

  std::vector<bool> run_out_of(const OpenCalls::Hub& hub) {
    for (const CallSite site : hub.sites) resume(site, kOutOfHub);
    return finish();
  }

  // Each is twice the hub's number, plus one for the way out of it.
  const absl::flat_hash_set<uint32_t>& hubs_passed() const { return hubs_passed_; }

 private:
  // Places in a function are numbered from 0, and its ways out from here.
  static constexpr uint32_t kWayOut = 1U << 31;

  std::vector<bool> finish() {
    for (; !pending_.empty(); pending_.pop_front()) scan(pending_.front().first, pending_.front().second);
    return std::move(found_);
  }

  // Whether the path has more leeway than any that came here before.
  bool is_new(FunctionId function, uint32_t place, Leeway leeway) {
    const auto [known, added] = seen_.try_emplace(uint64_t{function.value} << 32 | place, leeway);
    Leeway& most = known->second;
    if (!added && most.returns >= leeway.returns && most.hubs >= leeway.hubs) return false;
    most = {std::max(most.returns, leeway.returns), std::max(most.hubs, leeway.hubs)};
    return true;
  }
  // An empty block starts at the same operation as the next.
  void add(CallSite at, Leeway leeway) {
    if (is_new(at.function, at.op + at.block, leeway)) pending_.emplace_back(at, leeway);
  }
  void add_block(FunctionId function, uint32_t block, Leeway leeway) {
    add({function, block, calls_.body(function).blocks[block].first_op}, leeway);
  }

  void enter(FunctionId callee, Leeway leeway) {
    if (!graphs_.pruning()[callee].is_kept && !(leeway.hubs > 0 && open_calls_.leads_anywhere(callee)))
      return;
    if (calls_.dispatch(callee) == nullptr) {
      if (!calls_.body(callee).empty()) add_block(callee, 0, leeway);
    } else if (is_new(callee, 0, leeway)) {
      for (const uint32_t target : calls_.callees()[callee.value]) enter(FunctionId(target), leeway);
    }
  }

  void scan(CallSite at, Leeway leeway) {
    const jvm::Body& body = calls_.body(at.function);
    std::span<const jvm::BodyEdge> edges = body.edges(at.block);
    const Op* guard = nullptr;
    for (; at.op < body.blocks[at.block + 1].first_op; ++at.op) {
      const Op& op = body.ops[at.op];
      if (op.kind == OpKind::kMark) {
        const LogCall& call = statements_.calls()[op.ref];
        if (call.kind == LogCall::Kind::kGuard) guard = &op;
        if (!call.statement || !distances_.is_enabled(call.statement)) continue;
        found_[call.statement.value] = true;
        if (call.kind != LogCall::Kind::kWrapperCall) return;
      } else if (op.kind == OpKind::kBranch && guard != nullptr && guard->result == op.a &&
                 op.b == jvm::kNoRegister) {
        const Distances::Guard state = distances_.guard(guard->ref);
        const bool jumps =
            holds(state == Distances::Guard::kOn ? 1 : 0, static_cast<jvm::Compare>(op.detail), 0);
        if (state != Distances::Guard::kUnknown) edges = edges.subspan(jumps ? 1 : 0, 1);
      } else if (op.kind == OpKind::kReturn) {
        leave(at.function, {}, leeway);
      } else if (op.kind == OpKind::kThrow) {
        const auto kind = static_cast<jvm::ThrowKind>(op.detail);
        const jvm::TypeId type =
            kind == jvm::ThrowKind::kAgain ? calls_.types().throwable : jvm::TypeId(op.ref);
        raise(at, {type, kind == jvm::ThrowKind::kExact}, leeway, leeway.returns != Leeway::kNear - 1);
      } else if ((op.kind == OpKind::kCall || op.kind == OpKind::kRisk) && !pass_call(at, leeway)) {
        return;
      }
    }
    for (const jvm::BodyEdge& edge : edges) add_block(at.function, edge.block, leeway);
  }

  // Returns whether it can come back with nothing logged.
  bool pass_call(CallSite at, Leeway leeway) {
    const jvm::Body& body = calls_.body(at.function);
    const Op& op = body.ops[at.op];
    if (leeway.returns >= Leeway::kNear || !body.handlers(at.block).empty()) {
      const jvm::Summary effect = graphs_.summaries().of_op(at.function, at.block, op);
      for (const jvm::Thrown thrown : effect.throws)
        raise(at, thrown, leeway, leeway.returns >= Leeway::kNear);
      for (const jvm::BodyHandler& handler : body.handlers(at.block)) {
        if (effect.uses_outside) add_block(at.function, handler.block, leeway);
      }
    }
    if (op.kind != OpKind::kCall) return true;
    const jvm::Call& call = body.calls[op.ref];
    if (leeway.hubs > 0) {
      for (const uint32_t hub : open_calls_.hubs_called_by(at.function, call)) {
        if (leeway.hubs > 1 || hub == OpenCalls::kProxyHub) hubs_passed_.insert(2 * hub);
      }
    }
    if (call.callee && call.timing != jvm::Timing::kSpawn) enter(call.callee, leeway.in_callee());
    const GraphId graph = call.callee && call.timing == jvm::Timing::kDirect && !call.leaves_program
                              ? graphs_.of(call.callee)
                              : GraphId();
    const bool is_wrapper = at.op > 0 && body.ops[at.op - 1].kind == OpKind::kMark &&
                            body.ops[at.op - 1].instruction == op.instruction;
    if (!graph || is_wrapper) return graphs_.summaries().returns(call);
    const Cost cost = distances_.totals(graph).returns;
    return cost < kDoubtfulCost && cost % kStopCost < kEventCost;
  }

  void raise(CallSite at, jvm::Thrown thrown, Leeway leeway, bool may_escape) {
    const auto land = [&](const jvm::BodyHandler& handler, jvm::Thrown) {
      add_block(at.function, handler.block, leeway);
    };
    const bool escapes = route(calls_.types(), thrown, calls_.body(at.function).handlers(at.block), land);
    if (!escapes || !may_escape || !thrown.type) return;
    leave(at.function, family_of(calls_.types(), thrown.type),
          {std::min(leeway.returns, kReturnsAfterThrow), 0});
  }

  // By an exception of the family `thrown`, or else by a return.
  void leave(FunctionId function, jvm::TypeId thrown, Leeway leeway) {
    if (leeway.returns == 0 || !is_new(function, kWayOut + (thrown ? thrown.value + 1 : 0), leeway)) return;
    for (const uint32_t caller : calls_.callers()[function.value]) {
      if (calls_.dispatch(FunctionId(caller)) != nullptr) leave(FunctionId(caller), thrown, leeway);
    }
    for (const CallSite site : open_calls_.sites_of(function)) {
      thrown ? raise(site, {thrown}, leeway.in_caller(), true) : resume(site, leeway.in_caller());
    }
    if (leeway.hubs == 0) return;
    for (const uint32_t hub : open_calls_.hubs_that_run(function)) {
      if (open_calls_[hub].repeats) hubs_passed_.insert(2 * hub);
      hubs_passed_.insert(2 * hub + 1);
    }
  }

  // A callback may be called again, and so may the others of its instruction.
  void resume(CallSite site, Leeway leeway) {
    const jvm::Body& body = calls_.body(site.function);
    const Op& op = body.ops[site.op++];
    const jvm::Timing timing = body.calls[op.ref].timing;
    if (timing == jvm::Timing::kEach || timing == jvm::Timing::kFilter || timing == jvm::Timing::kUndecided) {
      const auto is_callback = [&](const Op& other) {
        return other.instruction == op.instruction && other.kind == OpKind::kCall &&
               body.calls[other.ref].timing != jvm::Timing::kDirect;
      };
      while (site.op > body.blocks[site.block].first_op && is_callback(body.ops[site.op - 1])) --site.op;
    }
    add(site, leeway);
  }

  const Distances& distances_;
  const FlowGraphs& graphs_;
  const jvm::CallGraph& calls_;
  const Statements& statements_;
  const OpenCalls& open_calls_;
  std::vector<bool> found_;
  absl::flat_hash_set<uint32_t> hubs_passed_;
  std::deque<std::pair<CallSite, Leeway>> pending_;
  absl::flat_hash_map<uint64_t, Leeway> seen_;
};

}  // namespace

MayFollow::MayFollow(const Guidance& guidance)
    : guidance_(guidance),
      open_calls_(std::make_unique<OpenCalls>(guidance.map())),
      rows_(guidance.map().statements().size()),
      hub_rows_(2 * open_calls_->size()) {}

MayFollow::~MayFollow() = default;

const std::vector<bool>& MayFollow::followers(StatementId earlier) const {
  Row& row = rows_[earlier.value];
  std::call_once(row.once, [&] {
    FollowerSearch search(guidance_, *open_calls_);
    row.followers = search.run(earlier);
    for (const uint32_t passage : search.hubs_passed()) {
      const std::vector<bool>& beyond = followers_of_hub(passage);
      std::transform(beyond.begin(), beyond.end(), row.followers.begin(), row.followers.begin(),
                     std::logical_or());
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
