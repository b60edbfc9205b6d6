#include "synth/options.h"

#include <algorithm>
#include <ctime>

#include "base/error.h"
#include "base/text.h"

namespace logwright::synth {
namespace {

constexpr std::string_view kDefaultStart = "2024-01-15T08:00:00";
constexpr uint64_t kLargestSize = uint64_t{1} << 40;
constexpr uint64_t kLongestMinimum = 1000;
constexpr double kSlowestRate = 0.001;

std::vector<std::string> comma_items(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    for (const std::string_view item : split(value, ',')) items.emplace_back(item);
  }
  return items;
}

void check_range(std::string_view option, std::optional<uint64_t> value, uint64_t largest) {
  if (value && (*value == 0 || *value > largest))
    throw Error("{}: give a number from 1 to {}", option, largest);
}

double checked_share(std::string_view option, double share) {
  if (share < 0 || share > 1) throw Error("{}: give a share from 0 to 1, not {}", option, share);
  return share;
}

void settle_size(const Options& options, Settings& settings) {
  check_range("--sequences", options.sequences, kLargestSize);
  check_range("--messages", options.messages, kLargestSize);
  check_range("--min-length", options.min_length, kLongestMinimum);
  check_range("--max-length", options.max_length, INT32_MAX);
  settings.sequences = options.sequences;
  settings.messages = options.messages;
  if (!options.sequences && !options.messages && !options.rate) settings.sequences = kDefaultSequences;
  settings.min_length = options.min_length.value_or(settings.min_length);
  settings.max_length = options.max_length.value_or(settings.max_length);
  if (settings.min_length > settings.max_length) throw Error("--min-length is more than --max-length");
  if (options.shard.empty()) return;

  const std::vector<std::string_view> parts = split(options.shard, '/');
  settings.shard = parse_number<uint64_t>(parts.front()).value_or(0);
  settings.shards = parse_number<uint64_t>(parts.back()).value_or(0);
  if (parts.size() != 2 || settings.shard == 0 || settings.shard > settings.shards) {
    throw Error("--shard: give I/N with I from 1 to N, such as 1/4, not '{}'", options.shard);
  }
  if (!settings.sequences && !settings.messages) throw Error("--shard: give --sequences or --messages too");
}

void settle_anomalies(const Options& options, Settings& settings) {
  settings.natural = options.anomaly_rate == "natural";
  if (options.anomaly_rate && !settings.natural) {
    const std::optional<double> rate = parse_number<double>(*options.anomaly_rate);
    if (!rate || !(*rate >= 0 && *rate <= 1)) {
      throw Error("--anomaly-rate: give a share from 0 to 1, such as 0.03, or 'natural', not '{}'",
                  *options.anomaly_rate);
    }
    settings.anomaly_rate = rate;
  }
  settings.injected_share = checked_share("--inject-share", options.inject_share);
  const std::vector<std::string> names = comma_items(options.inject);
  std::size_t known = std::ranges::count(names, "all");
  for (const Injection kind : {Injection::kCut, Injection::kStorm, Injection::kStall}) {
    const std::size_t mentions = std::ranges::count(names, injection_name(kind));
    if (mentions > 0 || std::ranges::count(names, "all") > 0) settings.injections.push_back(kind);
    known += mentions;
  }
  if (known < names.size()) throw Error("--inject: the kinds are cut, storm, stall and all");
  if (!names.empty() && (settings.natural || settings.anomaly_rate == 0)) {
    throw Error("--inject: it takes a share of the anomalies, so give --anomaly-rate a number above 0");
  }
}

Thresholds parse_thresholds(const std::vector<std::string>& levels) {
  Thresholds thresholds;
  for (const std::string& item : comma_items(levels)) {
    const std::string_view name = after_last(item, "=");
    std::optional<logging::Level> level = logging::parse_level(name);
    if (lower_case_words(name) == std::vector<std::string>{"all"}) level = logging::Level::kTrace;
    if (!level) throw Error("--level: '{}' is not one of all, trace, debug, info, warn, error, fatal", name);
    if (name.size() == item.size()) {
      thresholds.root = *level;
    } else {
      thresholds.scopes.emplace_back(item.substr(0, item.size() - name.size() - 1), *level);
    }
  }
  return thresholds;
}

int64_t parse_start(const std::string& text) {
  for (const char* format : {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d"}) {
    std::tm time{};
    const char* end = strptime(text.c_str(), format, &time);
    const int day = time.tm_mday;
    if (end == nullptr || *end != '\0') continue;
    if (const std::time_t seconds = timegm(&time); seconds >= 0 && time.tm_mday == day)
      return int64_t{1000} * seconds;
  }
  throw Error("--start: give 'now' or a UTC time such as {}, not '{}'", kDefaultStart, text);
}

}  // namespace

Settings settle(const Options& options) {
  Settings settings{.seed = options.seed,
                    .test_share = checked_share("--test-share", options.test_share),
                    .components = comma_items(options.components),
                    .entries = options.entries,
                    .thresholds = parse_thresholds(options.levels),
                    .session = options.session,
                    .wildcards = options.values == "wildcard",
                    .tag = options.tag,
                    .layout = logging::parse_layout(options.layout),
                    .lines_a_second = options.rate.value_or(0)};
  if (options.rate && *options.rate < kSlowestRate)
    throw Error("--rate: give at least {} lines a second", kSlowestRate);
  settings.start_ms = parse_start(options.start.empty() ? std::string(kDefaultStart) : options.start);
  settle_size(options, settings);
  settle_anomalies(options, settings);
  return settings;
}

std::string present_time() {
  const logging::DateFormat format("yyyy-MM-dd'T'HH:mm:ss");
  std::string text;
  logging::DateWriter(format).write(int64_t{1000} * std::time(nullptr), text);
  return text;
}

}  // namespace logwright::synth
