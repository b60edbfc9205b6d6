#include "synth/generate.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <thread>

#include "base/parallel.h"
#include "synth/output/renderer.h"

namespace logwright::synth {
namespace {

// The blocks of one output. With a number of messages, the last block is known only when it is reached.
struct Extent {
  uint64_t first = 0;
  uint64_t end = UINT64_MAX;
  uint64_t messages_before = 0;  // in the whole dataset, before `first`
};

struct Job {
  Job(const Plan& plan, Streams streams) : block(plan), renderer(plan, streams) {}

  Block block;
  Renderer renderer;
  Pieces pieces;
  uint64_t number = 0;
  uint64_t lines_before = 0;
  bool surplus = false;  // it was begun before the end was known
};

// Calls `prepare` on each block of the extent in parallel, and then `deliver` in order.
void run_blocks(const Plan& plan, Streams streams, const Extent& extent,
                absl::FunctionRef<void(Job&)> prepare, absl::FunctionRef<void(Job&)> deliver) {
  const Settings& settings = plan.settings();
  std::deque<Job> jobs;
  while (jobs.size() < 2 * thread_count() + 2) jobs.emplace_back(plan, streams);
  uint64_t next = extent.first;
  uint64_t lines = 0;
  std::atomic<bool> ended = false;

  const auto start = [&](tbb::flow_control& control) -> Job* {
    if (next == extent.end || ended) {
      control.stop();
      return nullptr;
    }
    Job& job = jobs[next % jobs.size()];
    job.number = next++;
    return &job;
  };
  const auto compose = [&](Job* job) {
    const uint64_t total = settings.messages ? UINT64_MAX : settings.sequences.value_or(UINT64_MAX);
    job->block.compose(job->number,
                       ended ? 0 : std::min(kBlockSessions, total - job->number * kBlockSessions));
    return job;
  };
  const auto count = [&](Job* job) {
    job->surplus = ended;
    if (job->surplus) return job;
    const uint64_t left = settings.messages.value_or(UINT64_MAX) - extent.messages_before - lines;
    if (job->block.messages() + Block::slack(settings) > left) {
      ended = true;
      job->block.compose_last(job->number, left);
    }
    job->lines_before = lines;
    lines += job->block.messages();
    return job;
  };
  const auto unless_surplus = [](absl::FunctionRef<void(Job&)> step) {
    return [step](Job* job) {
      if (!job->surplus) step(*job);
      return job;
    };
  };
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  constexpr auto kParallel = tbb::filter_mode::parallel;
  tbb::task_arena(static_cast<int>(thread_count())).execute([&] {
    tbb::parallel_pipeline(jobs.size(), tbb::make_filter<void, Job*>(kInOrder, start) &
                                            tbb::make_filter<Job*, Job*>(kParallel, compose) &
                                            tbb::make_filter<Job*, Job*>(kInOrder, count) &
                                            tbb::make_filter<Job*, Job*>(kParallel, unless_surplus(prepare)) &
                                            tbb::make_filter<Job*, void>(kInOrder, unless_surplus(deliver)));
  });
}

// A shard of a number of messages has to walk the whole dataset once, without writing it, to find its place.
Extent extent_of(const Plan& plan) {
  const Settings& settings = plan.settings();
  std::vector<uint64_t> lines_before;
  uint64_t blocks = 0;
  if (settings.messages && settings.shards > 1) {
    run_blocks(
        plan, {}, {}, [](Job&) {}, [&](Job& job) { lines_before.push_back(job.lines_before); });
    blocks = lines_before.size();
  } else if (settings.sequences && !settings.messages) {
    blocks = (*settings.sequences - 1) / kBlockSessions + 1;
  } else {
    return {};
  }
  const auto boundary = [&](uint64_t shard) {
    return blocks / settings.shards * shard + std::min(shard, blocks % settings.shards);
  };
  const uint64_t first = boundary(settings.shard - 1);
  return {first, boundary(settings.shard), first < lines_before.size() ? lines_before[first] : 0};
}

// Hands over each record when it is due, and at once all those that are overdue.
void deliver_paced(const Job& job, double rate, std::chrono::steady_clock::time_point start, Sink sink) {
  using Seconds = std::chrono::duration<double>;
  const std::span<const std::size_t> ends = job.renderer.record_ends();
  for (std::size_t sent = 0; sent < ends.size();) {
    std::this_thread::sleep_until(start + Seconds(static_cast<double>(job.lines_before + sent) / rate));
    const double overdue = Seconds(std::chrono::steady_clock::now() - start).count() * rate + 1 -
                           static_cast<double>(job.lines_before);
    const auto due = static_cast<std::size_t>(std::clamp<double>(overdue, sent + 1, ends.size()));
    const std::size_t from = sent == 0 ? 0 : ends[sent - 1];
    sink(kLog, std::string_view(job.pieces[kLog]).substr(from, ends[due - 1] - from));
    sent = due;
  }
}

}  // namespace

Tally generate(const Plan& plan, Streams streams, Compression compression, Sink sink) {
  const auto start = std::chrono::steady_clock::now();
  const auto packed = [&](std::size_t stream) {
    return kStreamFiles[stream].large ? compression : Compression::kNone;
  };
  for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
    if (!streams[stream]) continue;
    std::string header(kStreamFiles[stream].header);
    compress(packed(stream), header);
    sink(static_cast<Stream>(stream), header);
  }

  Tally tally(plan);
  const auto prepare = [&](Job& job) {
    job.block.arrange();
    job.renderer.render(job.block, job.lines_before, job.pieces);
    for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
      if (streams[stream]) compress(packed(stream), job.pieces[stream]);
    }
  };
  const auto deliver = [&](Job& job) {
    tally.add(job.block, plan.catalogue());
    if (const double rate = plan.settings().lines_a_second; rate > 0)
      return deliver_paced(job, rate, start, sink);
    for (std::size_t stream = 0; stream < kStreamCount; ++stream) {
      if (streams[stream]) sink(static_cast<Stream>(stream), job.pieces[stream]);
    }
  };
  run_blocks(plan, streams, extent_of(plan), prepare, deliver);
  return tally;
}

}  // namespace logwright::synth
