// FastLog's measures of text, as nltk's corpus_bleu and the Python package rouge 1.0.1 compute them.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace logwright::suggest {

// Both take words that are separated by white space.
class Bleu {
 public:
  void add(std::string_view hypothesis, std::string_view reference);
  // Unsmoothed, with equal weights for 1- to 4-grams.
  double overall() const;
  // With all the weight on n-grams of one length.
  double individual(int length) const;

 private:
  double brevity_penalty() const;

  std::array<double, 4> matches_{};
  std::array<double, 4> totals_{};
  double hypothesis_length_ = 0;
  double reference_length_ = 0;
};

// F1 scores.
struct Rouge {
  double one = 0;
  double two = 0;
  double longest = 0;
};
Rouge rouge(std::string_view hypothesis, std::string_view reference);

}  // namespace logwright::suggest
