// Writes label files. An update only respells the values that name a statement, where that statement has
// changed, and appends entries for new statements. Verdicts, comments, order and spacing all stay.
#pragma once

#include <string>

#include "labels/binding.h"

namespace logwright::labels {

// A file with its explanatory header and no entries.
LabelFile blank_label_file(std::string name);

struct Update {
  std::string text;
  std::size_t added = 0;
};

Update update_labels(const LabelFile& file, const Binding& binding, const logmap::Statements& statements,
                     const IdVector<StatementId, Label>& evidence);

}  // namespace logwright::labels
