// The outputs that grow with the dataset. Each block gives a piece of each.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace logwright::synth {

enum Stream : uint8_t {
  kLog,
  kJson,
  kStructured,
  kAnomalyLabels,
  kSequences,
  kDeepLogTrain,
  kDeepLogTestNormal,
  kDeepLogTestAbnormal,
  kStreamCount
};
using Streams = std::bitset<kStreamCount>;
using Pieces = std::array<std::string, kStreamCount>;

struct StreamFile {
  std::string_view name;
  std::string_view header;
  bool large = false;  // it is compressed on request
};

inline constexpr std::array<StreamFile, kStreamCount> kStreamFiles{{
    {"synth.log", "", true},
    {"sequences.jsonl", "", true},
    {"synth.log_structured.csv",
     "LineId,Date,Time,Thread,Level,Component,Content,EventId,EventTemplate,ParameterList,SequenceId,Label\n",
     true},
    {"anomaly_label.csv", "BlockId,Label\n"},
    {"sequences.csv",
     "SequenceId,BlockId,Session,Label,Type,Cause,CauseLineId,Reason,Entry,Messages,Split\n"},
    {"hdfs_train", ""},
    {"hdfs_test_normal", ""},
    {"hdfs_test_abnormal", ""},
}};

}  // namespace logwright::synth
