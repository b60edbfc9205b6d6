#include "suggest/metrics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "base/text.h"

namespace logwright::suggest {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(std::string_view text) {
  Words words;
  constexpr std::string_view kSpace = " \t\r\n";
  for (std::size_t at = text.find_first_not_of(kSpace); at < text.size();
       at = text.find_first_not_of(kSpace, at)) {
    words.push_back(text.substr(at, text.find_first_of(kSpace, at) - at));
    at += words.back().size();
  }
  return words;
}

std::map<Words, int> count_grams(const Words& words, std::size_t length) {
  std::map<Words, int> grams;
  for (std::size_t at = 0; at + length <= words.size(); ++at) ++grams[Words(&words[at], &words[at] + length)];
  return grams;
}

// The package ends a sentence at every full stop, and counts a blank one as one empty word.
std::vector<Words> sentences_of(std::string_view text) {
  std::vector<Words> sentences;
  for (const std::string_view sentence : split(text, '.')) {
    if (sentence.empty()) continue;
    sentences.push_back(words_of(sentence));
    if (sentences.back().empty()) sentences.back().emplace_back();
  }
  return sentences;
}

double f1(std::size_t shared, std::size_t hypothesis, std::size_t reference) {
  return shared == 0 ? 0 : 2.0 * static_cast<double>(shared) / static_cast<double>(hypothesis + reference);
}

void add_common_subsequence(const Words& reference, const Words& hypothesis,
                            std::set<std::string_view>& common) {
  std::vector lengths(reference.size() + 1, std::vector<int>(hypothesis.size() + 1));
  for (std::size_t i = 1; i <= reference.size(); ++i) {
    for (std::size_t j = 1; j <= hypothesis.size(); ++j) {
      lengths[i][j] = reference[i - 1] == hypothesis[j - 1] ? lengths[i - 1][j - 1] + 1
                                                            : std::max(lengths[i - 1][j], lengths[i][j - 1]);
    }
  }
  for (std::size_t i = reference.size(), j = hypothesis.size(); i > 0 && j > 0;) {
    if (reference[i - 1] == hypothesis[j - 1]) {
      common.insert(reference[--i]);
      --j;
    } else {
      --(lengths[i - 1][j] > lengths[i][j - 1] ? i : j);
    }
  }
}

}  // namespace

void Bleu::add(std::string_view hypothesis, std::string_view reference) {
  const Words ours = words_of(hypothesis);
  const Words theirs = words_of(reference);
  hypothesis_length_ += static_cast<double>(ours.size());
  reference_length_ += static_cast<double>(theirs.size());
  for (std::size_t length = 1; length <= 4; ++length) {
    std::map<Words, int> available = count_grams(theirs, length);
    int total = 0;
    for (const auto& [gram, count] : count_grams(ours, length)) {
      matches_[length - 1] += std::min(count, available[gram]);
      total += count;
    }
    totals_[length - 1] += std::max(total, 1);
  }
}

double Bleu::brevity_penalty() const {
  return hypothesis_length_ > reference_length_ ? 1 : std::exp(1 - reference_length_ / hypothesis_length_);
}

double Bleu::individual(int length) const {
  return brevity_penalty() * matches_[length - 1] / totals_[length - 1];
}

double Bleu::overall() const {
  return std::pow(individual(1) * individual(2) * individual(3) * individual(4), 0.25);
}

Rouge rouge(std::string_view hypothesis, std::string_view reference) {
  const std::vector<Words> ours = sentences_of(hypothesis);
  const std::vector<Words> theirs = sentences_of(reference);
  // Each n-gram counts once, however often it occurs.
  const auto distinct = [](const std::vector<Words>& sentences, std::size_t length) {
    Words all;
    for (const Words& sentence : sentences) all.insert(all.end(), sentence.begin(), sentence.end());
    return count_grams(all, length);
  };
  const auto by_grams = [&](std::size_t length) {
    const auto first = distinct(ours, length);
    const auto second = distinct(theirs, length);
    return f1(std::ranges::count_if(first, [&](const auto& gram) { return second.contains(gram.first); }),
              first.size(), second.size());
  };
  std::set<std::string_view> common;
  for (const Words& wanted : theirs) {
    for (const Words& given : ours) add_common_subsequence(wanted, given, common);
  }
  return {by_grams(1), by_grams(2), f1(common.size(), distinct(ours, 1).size(), distinct(theirs, 1).size())};
}

}  // namespace logwright::suggest
