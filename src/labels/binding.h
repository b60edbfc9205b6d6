// Finds the statements that a label file speaks of, in a release that may be newer than the file.
//
// An entry goes to the statement with its id. Failing that, it goes to a statement that no other entry has:
// one with its template in its method, then in its class, then anywhere, and last one in its method with
// nearly its words. Each step pairs only what is the sole candidate on both sides, so nothing is guessed.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "labels/label_file.h"
#include "labels/labels.h"

namespace logwright::labels {

struct Binding {
  // From each id in the file to its statement. An id whose statement is gone is absent.
  absl::flat_hash_map<std::string, StatementId> statements;
  // Lines for people: the entries that were found under another id, and those that no longer apply.
  std::vector<std::string> moved;
  std::vector<std::string> gone;

  StatementId find(const Quoted& id) const;
};

// `a.B.run`, as the file's `method` has it.
std::string method_of(const logmap::Statement& statement);

Binding bind_labels(const LabelFile& file, const logmap::Statements& statements);

// The file's labels, and those of the evidence for the statements that it leaves out.
Labels apply_labels(const LabelFile& file, const Binding& binding, IdVector<StatementId, Label> evidence);

}  // namespace logwright::labels
