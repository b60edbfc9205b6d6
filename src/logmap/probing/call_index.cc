#include "logmap/probing/call_index.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bitset>

#include "base/hash.h"
#include "base/parallel.h"

namespace logwright::logmap::probing {
namespace {

std::uint16_t hash_of_name(std::string_view name) { return static_cast<std::uint16_t>(stable_hash(name)); }

// The method that an instruction calls or makes a lambda of, if it is one of the user's.
std::optional<jvm::MemberRef> wanted_target(const jvm::ConstantPool& pool, const User& user,
                                            const jvm::Instruction& instruction) {
  std::uint32_t constant = jvm::is_call(instruction.op) ? instruction.index() : 0;
  if (instruction.op == jvm::Opcode::kInvokedynamic) constant = pool.lambda_body(instruction.index());
  if (constant == 0 || !std::ranges::binary_search(user.constants, constant)) return std::nullopt;
  return pool.member(constant);
}

}  // namespace

CallIndex::CallIndex(const jvm::Program& program) : program_(program), references_(program.classes().size()) {
  parallel_for(references_.size(), [&](std::size_t type) {
    const jvm::ConstantPool& pool = program[jvm::ClassId(type)].pool;
    thread_local std::vector<Reference> references;
    references.clear();
    for (std::uint32_t index = 1; index < pool.size(); ++index) {
      if (pool.is_method(index))
        references.push_back({hash_of_name(pool.member_name(index)), static_cast<std::uint16_t>(index)});
    }
    references_[type] = references;
  });
}

std::vector<User> CallIndex::users_of(std::span<const std::string_view> names, MethodTest wanted) const {
  const absl::flat_hash_set<std::string_view> is_name(names.begin(), names.end());
  std::bitset<1 << 16> hashes;
  for (const std::string_view name : names) hashes[hash_of_name(name)] = true;
  std::vector<User> users(references_.size());
  parallel_for(users.size(), [&](std::size_t type) {
    users[type].type = jvm::ClassId(type);
    for (const auto [name_hash, constant] : references_[type]) {
      if (!hashes[name_hash]) continue;
      const jvm::MemberRef method = program_[users[type].type].pool.member(constant);
      if (is_name.contains(method.name) && wanted(method)) users[type].constants.push_back(constant);
    }
  });
  std::erase_if(users, [](const User& user) { return user.constants.empty(); });
  return users;
}

std::vector<CallSite> find_call_sites(Tracer& tracer, const User& user, std::vector<jvm::MethodId>* damaged) {
  const jvm::Program& program = tracer.program();
  std::vector<CallSite> sites;
  for (const jvm::MethodId method : program.methods(user.type)) {
    if (program[method].name == "$deserializeLambda$") continue;
    const jvm::Code& code = tracer.code(method);
    if (code.damaged && damaged != nullptr) damaged->push_back(method);
    for (std::uint32_t at = 0; at < code.size(); ++at) {
      if (const std::optional<jvm::MemberRef> target =
              wanted_target(program[user.type].pool, user, code[at])) {
        sites.push_back({{method, at}, *target, code[at].op == jvm::Opcode::kInvokedynamic});
      }
    }
  }
  return sites;
}

}  // namespace logwright::logmap::probing
