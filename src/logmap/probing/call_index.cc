#include "logmap/probing/call_index.h"

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>

#include "base/parallel.h"

namespace logwright::logmap::probing {
namespace {

std::uint32_t hash_of_name(std::string_view name) { return static_cast<std::uint32_t>(absl::HashOf(name)); }

}  // namespace

CallIndex::CallIndex(const jvm::Program& program) : name_hashes_(program.classes().size()) {
  parallel_for(name_hashes_.size(), [&](std::size_t type) {
    const jvm::ConstantPool& pool = program[jvm::ClassId(type)].pool;
    thread_local std::vector<std::uint32_t> hashes;
    hashes.clear();
    for (std::uint32_t index = 1; index < pool.size(); ++index) {
      if (pool.is_method(index)) hashes.push_back(hash_of_name(pool.member(index).name));
    }
    name_hashes_[type] = hashes;
  });
}

std::vector<jvm::ClassId> CallIndex::callers_of(std::span<const std::string_view> names) const {
  absl::flat_hash_set<std::uint32_t> wanted;
  for (const std::string_view name : names) wanted.insert(hash_of_name(name));
  std::vector<jvm::ClassId> callers;
  for (std::size_t type = 0; type < name_hashes_.size(); ++type) {
    if (std::ranges::any_of(name_hashes_[type], [&](std::uint32_t hash) { return wanted.contains(hash); }))
      callers.emplace_back(type);
  }
  return callers;
}

std::vector<CallSite> find_call_sites(Tracer& tracer, jvm::ClassId type,
                                      absl::FunctionRef<bool(const jvm::MemberRef&)> wanted,
                                      std::vector<jvm::MethodId>* damaged) {
  const jvm::Program& program = tracer.program();
  const jvm::ConstantPool& pool = program[type].pool;
  std::vector<jvm::MemberRef> targets(pool.size());
  bool any = false;
  for (std::uint32_t index = 1; index < pool.size(); ++index) {
    if (pool.is_method(index) && wanted(pool.member(index))) {
      targets[index] = pool.member(index);
      any = true;
    }
  }
  if (!any) return {};
  for (std::uint32_t index = 1; index < pool.size(); ++index) {
    const std::optional<jvm::Lambda> lambda =
        pool.tag(index) == jvm::ConstantPool::Tag::kInvokeDynamic ? pool.lambda(index) : std::nullopt;
    if (lambda && wanted(lambda->body.member)) targets[index] = lambda->body.member;
  }

  std::vector<CallSite> sites;
  for (const jvm::MethodId method : program.methods(type)) {
    if (program[method].name == "$deserializeLambda$") continue;
    const jvm::Code& code = tracer.code(method);
    if (code.damaged && damaged != nullptr) damaged->push_back(method);
    for (std::uint32_t at = 0; at < code.size(); ++at) {
      const bool is_reference = code[at].op == jvm::Opcode::kInvokedynamic;
      if ((is_reference || jvm::is_call(code[at].op)) && !targets[code[at].index()].name.empty()) {
        sites.push_back({{method, at}, targets[code[at].index()], is_reference});
      }
    }
  }
  return sites;
}

}  // namespace logwright::logmap::probing
