#include "logmap/statement_diff.h"

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <tuple>

#include "base/text.h"

namespace logwright::logmap {
namespace {

using ChangeKind = StatementChange::Kind;
using StatementList = std::vector<const Statement*>;

// The share of their words that two templates need to have in common to be one statement, reworded.
constexpr double kAlikeInMethod = 0.4;
constexpr double kAlikeInClass = 0.7;

std::string outer_class_of(const Statement& statement) {
  return statement.class_name.substr(0, statement.class_name.find('$', 1));
}
std::string method_key(const Statement& statement) {
  return outer_class_of(statement) + " " + statement.method_name;
}

std::string texts_key(const Statement& statement) {
  std::set<std::string> texts;
  for (const Message& message : statement.messages) texts.insert(message.text.str());
  std::string key;
  for (const std::string& text : texts) key.append(1, '\0').append(text);
  return key;
}

std::string levels_key(const Statement& statement) {
  std::string key(logging::kLevelCount, statement.level_known ? '-' : '?');
  for (const Message& message : statement.messages) key[static_cast<int>(message.level)] = '+';
  return key;
}

// Dice's coefficient.
double likeness(const std::vector<std::string>& left, const std::vector<std::string>& right) {
  std::vector<std::string> shared;
  std::ranges::set_intersection(left, right, std::back_inserter(shared));
  return left.empty() && right.empty() ? 1 : 2.0 * shared.size() / (left.size() + right.size());
}

std::vector<std::vector<std::string>> sorted_words(const StatementList& statements) {
  std::vector<std::vector<std::string>> all;
  for (const Statement* statement : statements)
    std::ranges::sort(all.emplace_back(lower_case_words(statement->text().str())));
  return all;
}

class StatementPairing {
 public:
  using Key = absl::FunctionRef<std::string(const Statement&)>;

  StatementPairing(std::span<const Statement> before, std::span<const Statement> after) {
    for (const Statement& statement : before) before_.push_back(&statement);
    for (const Statement& statement : after) after_.push_back(&statement);
  }

  // Pairs those with equal keys, in order. An empty key pairs with nothing.
  void pair_equal(Key key) {
    for_groups(key, [&](StatementList& old, StatementList& current) {
      for (std::size_t index = 0; index < std::min(old.size(), current.size()); ++index)
        pair(old[index], current[index]);
    });
  }

  // Within each group, pairs the most alike first. With `by_elimination`, a last one on each side is a pair
  // too, if the two have one level.
  void pair_alike(Key key, double least, bool by_elimination) {
    for_groups(key, [&](StatementList& old, StatementList& current) {
      const auto old_words = sorted_words(old);
      const auto current_words = sorted_words(current);
      const bool alone =
          by_elimination && old.size() == 1 && current.size() == 1 && old[0]->level() == current[0]->level();
      std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
      for (std::size_t from = 0; from < old.size(); ++from) {
        for (std::size_t to = 0; to < current.size(); ++to) {
          const double alike = likeness(old_words[from], current_words[to]);
          if (alike >= least || alone) pairs.emplace_back(-alike, from, to);
        }
      }
      std::ranges::sort(pairs);
      for (const auto& [unlike, from, to] : pairs) {
        if (old[from] != nullptr && current[to] != nullptr) pair(old[from], current[to]);
      }
    });
  }

  std::vector<StatementChange> finish() && {
    for (const Statement* statement : before_) changes_.push_back({ChangeKind::kRemoved, statement, nullptr});
    for (const Statement* statement : after_) changes_.push_back({ChangeKind::kAdded, nullptr, statement});
    std::ranges::sort(changes_, {}, [](const StatementChange& change) {
      return std::tie(change.latest().class_name, change.latest().line, change.kind, change.latest().id);
    });
    return std::move(changes_);
  }

 private:
  void pair(const Statement*& old, const Statement*& current) {
    if (texts_key(*old) != texts_key(*current)) {
      changes_.push_back({ChangeKind::kReworded, old, current});
    } else if (levels_key(*old) != levels_key(*current)) {
      changes_.push_back({ChangeKind::kRelevelled, old, current});
    } else if (old->logger != current->logger) {
      changes_.push_back({ChangeKind::kMoved, old, current});
    }
    old = current = nullptr;
  }

  // `match` sets to null the statements that it pairs.
  void for_groups(Key key, absl::FunctionRef<void(StatementList&, StatementList&)> match) {
    std::deque<std::array<StatementList, 2>> groups;
    absl::flat_hash_map<std::string, std::array<StatementList, 2>*> by_key;
    const std::array<StatementList*, 2> sides{&before_, &after_};
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Statement* statement : std::exchange(*sides[side], {})) {
        const std::string name = key(*statement);
        auto& group = by_key[name];
        if (group == nullptr || name.empty()) group = &groups.emplace_back();
        (*group)[side].push_back(statement);
      }
    }
    for (auto& group : groups) match(group[0], group[1]);
    for (std::size_t side = 0; side < 2; ++side) {
      for (auto& group : groups)
        std::ranges::remove_copy(group[side], std::back_inserter(*sides[side]), nullptr);
      std::ranges::sort(*sides[side]);
    }
  }

  StatementList before_;
  StatementList after_;
  std::vector<StatementChange> changes_;
};

}  // namespace

std::string_view change_name(ChangeKind kind) {
  constexpr std::array<std::string_view, 5> kNames = {"added", "removed", "reworded", "relevelled", "moved"};
  return kNames[static_cast<int>(kind)];
}

std::vector<StatementChange> diff_statements(std::span<const Statement> before,
                                             std::span<const Statement> after) {
  StatementPairing pairing(before, after);
  pairing.pair_equal([](const Statement& one) { return method_key(one) + texts_key(one) + levels_key(one); });
  pairing.pair_equal([](const Statement& one) { return method_key(one) + texts_key(one); });
  pairing.pair_equal(
      [](const Statement& one) { return outer_class_of(one) + texts_key(one) + levels_key(one); });
  pairing.pair_equal([](const Statement& one) { return outer_class_of(one) + texts_key(one); });
  pairing.pair_equal(
      [](const Statement& one) { return one.text().has_words() ? texts_key(one) + levels_key(one) : ""; });
  pairing.pair_alike(method_key, kAlikeInMethod, false);
  pairing.pair_equal([](const Statement& one) { return one.text().has_words() ? texts_key(one) : ""; });
  pairing.pair_alike(outer_class_of, kAlikeInClass, false);
  pairing.pair_alike(method_key, kAlikeInMethod, true);
  return std::move(pairing).finish();
}

}  // namespace logwright::logmap
