#include "jvm/calls/body.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace logwright::jvm {
namespace {

// String.hashCode. Modified UTF-8 spells each UTF-16 unit by itself.
int32_t java_hash(std::string_view text) {
  uint32_t hash = 0;
  for (std::size_t at = 0; at < text.size();) {
    uint32_t unit = static_cast<uint8_t>(text[at++]);
    const int more = unit >= 0xe0 ? 2 : unit >= 0xc0 ? 1 : 0;
    if (more > 0) unit &= 0x3fU >> more;
    for (int count = 0; count < more && at < text.size(); ++count) unit = unit << 6U | (text[at++] & 0x3fU);
    hash = hash * 31 + unit;
  }
  return static_cast<int32_t>(hash);
}

}  // namespace

uint32_t Body::block_of(const Op& op) const {
  const auto after = std::ranges::upper_bound(blocks, index_of(op), {}, &BodyBlock::first_op);
  return static_cast<uint32_t>(after - blocks.begin() - 1);
}

const Op* Body::source_of(Register reg) const {
  constexpr int kLongestChain = 8;
  const Op* source = nullptr;
  for (int step = 0; step < kLongestChain; ++step) {
    if (reg == kNoRegister || reg < parameter_count) return source;
    const auto first = std::ranges::find(ops, reg, &Op::result);
    if (first == ops.end() || std::ranges::find(first + 1, ops.end(), reg, &Op::result) != ops.end()) {
      return nullptr;
    }
    source = &*first;
    if (source->kind != OpKind::kAdd || source->ref != Op::kNoRef) break;
    reg = source->a;
  }
  return source;
}

int64_t value_of(const Constant& constant) {
  switch (constant.kind) {
    case Constant::Kind::kString:
    case Constant::Kind::kClass:
      return kTextBase + java_hash(constant.text);
    case Constant::Kind::kFloat:
    case Constant::Kind::kDouble: {
      const int64_t magnitude = std::bit_cast<int64_t>(std::fabs(constant.real)) >> 4;
      return constant.real < 0 ? -magnitude : magnitude;
    }
    default:
      return std::clamp(constant.integer, -kLargestValue, kLargestValue);
  }
}

}  // namespace logwright::jvm
