#include "model/kernels.h"

#include <omp.h>
#include <oneapi/dnnl/dnnl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/error.h"

#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

namespace logwright::model {
namespace {

constexpr std::size_t kHalfHead = kHeadWidth / 2;
constexpr float kRotaryBase = 1000;

// The work is spread over threads by method, so each product stays on its caller's.
template <typename Product>
void run_on_this_thread(Product product) {
  omp_set_num_threads(1);
  if (product() != dnnl_success) throw Error("oneDNN could not multiply two matrices");
}

struct Range {
  float lowest;
  float step;
};

VECTORISED Range quantise(const float* values, uint8_t* result, std::size_t count) {
  float lowest = 0;
  float highest = 1e-12F;
#pragma omp simd reduction(min : lowest) reduction(max : highest)
  for (std::size_t at = 0; at < count; ++at) {
    lowest = values[at] < lowest ? values[at] : lowest;
    highest = values[at] > highest ? values[at] : highest;
  }
  const float steps = 255 / (highest - lowest);
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) {
    const float rounded_up = (values[at] - lowest) * steps + 0.5F;
    result[at] = static_cast<uint8_t>(static_cast<int32_t>(rounded_up));
  }
  return {lowest, 1 / steps};
}

// `values` holds the int32 products, and receives the floats.
VECTORISED void dequantise(float* values, Range range, const float* scales, const float* row_sums,
                           std::size_t count) {
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) {
    const auto product = static_cast<float>(std::bit_cast<int32_t>(values[at]));
    values[at] = (product * range.step + row_sums[at] * range.lowest) * scales[at];
  }
}

VECTORISED void add_int8(float* sum, const int8_t* values, float factor, std::size_t count) {
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) sum[at] += factor * static_cast<float>(values[at]);
}

VECTORISED int32_t sum_int8(const int8_t* values, std::size_t count) {
  int32_t sum = 0;
  for (std::size_t at = 0; at < count; ++at) sum += values[at];
  return sum;
}

// e to a power of at most 0, as 2^n times a Taylor polynomial; the relative error is below 4e-6.
inline float exp_of_negative(float power) {
  constexpr float kRounder = 0x1.8p23F;
  const float binary = (power < -80 ? -80 : power) * 1.44269504F;
  const float shifted = binary + kRounder;
  const float rest = (binary - (shifted - kRounder)) * 0.69314718F;
  const float series =
      1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120)))));
  return series * std::bit_cast<float>((std::bit_cast<uint32_t>(shifted) + 127) << 23);
}

using Angles = std::array<float, kHeadWidth>;  // the cosines, then the sines

const Angles& angles_at(std::size_t position) {
  thread_local std::vector<Angles> table;
  while (table.size() <= position) {
    Angles& angles = table.emplace_back();
    for (std::size_t pair = 0; pair < kHalfHead; ++pair) {
      const float angle =
          static_cast<float>(table.size() - 1) * std::pow(kRotaryBase, -static_cast<float>(pair) / kHalfHead);
      angles[pair] = std::cos(angle);
      angles[kHalfHead + pair] = std::sin(angle);
    }
  }
  return table[position];
}

}  // namespace

void prepare_products() noexcept {
  constexpr int kSize = 16;
  const std::array<float, kSize * kSize> zeros{};
  std::array<float, kSize * kSize> result{};
  const int32_t no_offset = 0;
  omp_set_num_threads(1);
  dnnl_gemm_u8s8s32('N', 'T', 'F', kSize, kSize, kSize, 1, reinterpret_cast<const uint8_t*>(zeros.data()),
                    kSize, 0, reinterpret_cast<const int8_t*>(zeros.data()), kSize, 0, 0,
                    reinterpret_cast<int32_t*>(result.data()), kSize, &no_offset);
  dnnl_sgemm('N', 'T', kSize, kSize, kSize, 1, zeros.data(), kSize, zeros.data(), kSize, 0, result.data(),
             kSize);
}

Weights::Weights(const TensorFile& file, const std::string& name, std::size_t rows, std::size_t columns,
                 std::size_t used_rows)
    : scales_(file.values<float>(name + ".scale", rows != 0 ? rows : file.rows(name))) {
  columns_ =
      columns != 0 ? columns : std::max<std::size_t>(file.values<int8_t>(name).size() / scales_.size(), 1);
  values_ = file.values<int8_t>(name, scales_.size() * columns_);
  row_sums_.resize(std::min(used_rows, scales_.size()));
  for (std::size_t row = 0; row < row_sums_.size(); ++row) {
    row_sums_[row] = static_cast<float>(sum_int8(&values_[row * columns_], columns_));
  }
}

Matrix Weights::apply(const Matrix& input) const {
  const auto quantised = std::make_unique_for_overwrite<uint8_t[]>(input.rows() * columns_);
  std::vector<Range> ranges(input.rows());
  for (std::size_t row = 0; row < input.rows(); ++row)
    ranges[row] = quantise(input[row], &quantised[row * columns_], columns_);

  Matrix result(input.rows(), row_sums_.size());
  const int32_t no_offset = 0;
  run_on_this_thread([&] {
    return dnnl_gemm_u8s8s32('N', 'T', 'F', result.rows(), result.columns(), columns_, 1, quantised.get(),
                             columns_, 0, values_.data(), columns_, 0, 0,
                             reinterpret_cast<int32_t*>(result[0]), result.columns(), &no_offset);
  });
  for (std::size_t row = 0; row < input.rows(); ++row) {
    dequantise(result[row], ranges[row], scales_.data(), row_sums_.data(), result.columns());
  }
  return result;
}

void Weights::add_row_to(float* sum, std::size_t row, float factor) const {
  add_int8(sum, &values_[row * columns_], factor * scales_[row], columns_);
}

VECTORISED float dot(const float* first, const float* second, std::size_t count) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t at = 0; at < count; ++at) sum += first[at] * second[at];
  return sum;
}

VECTORISED void normalise(const float* values, float* result, std::size_t count) {
  const float factor = 1 / std::sqrt(dot(values, values, count) / static_cast<float>(count) + 1e-5F);
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) result[at] = values[at] * factor;
}

Matrix normalised(const Matrix& matrix) {
  Matrix result(matrix.rows(), matrix.columns());
  for (std::size_t row = 0; row < matrix.rows(); ++row) normalise(matrix[row], result[row], matrix.columns());
  return result;
}

VECTORISED void add_scaled(float* sum, const float* values, float factor, std::size_t count) {
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) sum[at] += factor * values[at];
}

void add(Matrix& sum, const Matrix& term) { add_scaled(sum[0], term[0], 1, sum.rows() * sum.columns()); }

VECTORISED void square_relu(Matrix& matrix) {
  float* values = matrix[0];
  const std::size_t count = matrix.rows() * matrix.columns();
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) values[at] *= values[at] > 0 ? values[at] : 0;
}

VECTORISED float softmax(float* values, std::size_t count) {
  float highest = values[0];
#pragma omp simd reduction(max : highest)
  for (std::size_t at = 0; at < count; ++at) highest = values[at] > highest ? values[at] : highest;
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t at = 0; at < count; ++at) {
    values[at] = exp_of_negative(values[at] - highest);
    sum += values[at];
  }
  const float factor = 1 / sum;
#pragma omp simd
  for (std::size_t at = 0; at < count; ++at) values[at] *= factor;
  return highest + std::log(sum);
}

VECTORISED void rotate(float* row, std::size_t count, std::size_t position) {
  const float* angles = angles_at(position).data();
  for (float* head = row; head < row + count; head += kHeadWidth) {
#pragma omp simd
    for (std::size_t pair = 0; pair < kHalfHead; ++pair) {
      const float first = head[pair];
      const float second = head[kHalfHead + pair];
      head[pair] = first * angles[pair] - second * angles[kHalfHead + pair];
      head[kHalfHead + pair] = second * angles[pair] + first * angles[kHalfHead + pair];
    }
  }
}

Matrix products(Columns first, Columns second, std::size_t width, float factor) {
  Matrix result(first.matrix.rows(), second.matrix.rows());
  run_on_this_thread([&] {
    return dnnl_sgemm('N', 'T', result.rows(), result.columns(), width, factor, first.matrix[0] + first.first,
                      first.matrix.columns(), second.matrix[0] + second.first, second.matrix.columns(), 0,
                      result[0], result.columns());
  });
  return result;
}

Matrix attend(Columns queries, Columns keys, Columns values, std::size_t width) {
  Matrix result(queries.matrix.rows(), width);
  for (std::size_t head = 0; head < width; head += kHeadWidth) {
    Matrix weights = products({queries.matrix, queries.first + head}, {keys.matrix, keys.first + head},
                              kHeadWidth, 1 / std::sqrt(static_cast<float>(kHeadWidth)));
    for (std::size_t row = 0; row < weights.rows(); ++row) softmax(weights[row], weights.columns());
    run_on_this_thread([&] {
      return dnnl_sgemm('N', 'N', result.rows(), kHeadWidth, weights.columns(), 1, weights[0],
                        weights.columns(), values.matrix[0] + values.first + head, values.matrix.columns(), 0,
                        result[0] + head, width);
    });
  }
  return result;
}

}  // namespace logwright::model
