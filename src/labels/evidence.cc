#include "labels/evidence.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "labels/wording.h"

namespace logwright::labels {
namespace {

constexpr int kAlertingPoints = 2;

Label label_statement(const logmap::Statement& statement, const logmap::Evidence& evidence) {
  using logging::Level;
  const logmap::Message& message = *std::ranges::max_element(statement.messages, {}, &logmap::Message::level);
  const Wording wording = read_wording(message.text);
  const std::string_view caught = after_last(evidence.caught, "/");
  const int loud = message.level >= Level::kInfo ? 2 : 1;

  int points = 0;
  std::vector<std::string> signs;
  const auto sign = [&](int worth, std::string text) {
    points += worth;
    signs.push_back(std::move(text));
  };
  sign(message.level >= Level::kWarn ? kAlertingPoints : 0,
       fmt::format("level {}", logging::level_name(message.level)));
  if (!wording.failure.empty()) sign(loud, fmt::format("says '{}'", wording.failure));
  if (!caught.empty()) sign(message.throwable ? 0 : 1, fmt::format("in a catch of {}", caught));
  if (message.throwable) sign(loud, "has a stack trace");
  if (evidence.ends_in_throw) sign(1, "its path ends in a throw");
  if (message.level < Level::kWarn && points > 0 && !wording.dismissal.empty()) {
    sign(-1, fmt::format("but says '{}'", wording.dismissal));
  }
  if (message.level == Level::kWarn && !wording.notice.empty()) {
    sign(-1, fmt::format("but says '{}'", wording.notice));
  }

  Label label{.anomalous = points >= kAlertingPoints, .reason = fmt::to_string(fmt::join(signs, "; "))};
  if (label.anomalous) {
    // `IOException` says less than most messages, and any other exception says more.
    const std::string_view by_exception = anomaly_type(caught);
    const std::string_view by_message = anomaly_type(message.text.str());
    const bool vague = by_exception.empty() || (by_exception == "io" && !by_message.empty());
    label.type = vague ? by_message : by_exception;
    if (label.type.empty()) label.type = kPlainFailure;
  }
  return label;
}

}  // namespace

IdVector<StatementId, Label> label_from_evidence(const logmap::FlowMap& map) {
  IdVector<StatementId, Label> labels(map.statements().size());
  parallel_for(labels.size(), [&](std::size_t index) {
    const StatementId id(index);
    labels[id] = label_statement(map.statements()[id], map.evidence(id));
  });
  return labels;
}

}  // namespace logwright::labels
