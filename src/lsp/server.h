// The language server. One thread reads messages, so that a cancellation overtakes the queue. Another answers
// them in order, and works out hints while there is nothing to answer.
#pragma once

#include <cstddef>
#include <string>

#include "model/networks.h"

namespace logwright::lsp {

struct ServerOptions {
  std::string version;
  std::size_t beam = 1;
  bool hints = true;
};

// Speaks on standard input and output until the client leaves. Returns whether it asked for a shutdown first.
bool serve(const model::Networks& networks, const ServerOptions& options);

}  // namespace logwright::lsp
