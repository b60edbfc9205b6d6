// The arithmetic of the networks. Matrix products go to oneDNN; the loops around them are compiled for
// several instruction sets, and the loader picks one.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/tensor_file.h"

namespace logwright::model {

inline constexpr std::size_t kHeadWidth = 48;

// Row by row. A new matrix is not cleared.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(std::make_unique_for_overwrite<float[]>(rows * columns)) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  float* operator[](std::size_t row) { return values_.get() + row * columns_; }
  const float* operator[](std::size_t row) const { return values_.get() + row * columns_; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::unique_ptr<float[]> values_;
};

// Some adjacent columns of a matrix, from `first` on.
struct Columns {
  const Matrix& matrix;
  std::size_t first = 0;
};

// An int8 matrix with a scale for each row. It refers to the file's bytes.
class Weights {
 public:
  Weights() = default;
  // A size of 0 allows any. With `used_rows`, products leave out the rows after those.
  Weights(const TensorFile& file, const std::string& name, std::size_t rows, std::size_t columns,
          std::size_t used_rows = SIZE_MAX);

  std::size_t rows() const { return scales_.size(); }
  std::size_t columns() const { return columns_; }

  // input × transpose(this). Each input row is quantised to 8 bits by its own range.
  Matrix apply(const Matrix& input) const;
  void add_row_to(float* sum, std::size_t row, float factor = 1) const;

 private:
  std::span<const int8_t> values_;
  std::span<const float> scales_;
  std::vector<float> row_sums_;
  std::size_t columns_ = 0;
};

// Has oneDNN generate its code, which takes some 20 ms once in a process. Other work can go on meanwhile.
void prepare_products() noexcept;

void normalise(const float* values, float* result, std::size_t count);
Matrix normalised(const Matrix& matrix);
void add_scaled(float* sum, const float* values, float factor, std::size_t count);
void add(Matrix& sum, const Matrix& term);
void square_relu(Matrix& matrix);
float dot(const float* first, const float* second, std::size_t count);

// Replaces scores by probabilities, and returns the logarithm of the sum that it divided by.
float softmax(float* values, std::size_t count);

// Applies rotary positions to the first `count` values of a row, which are whole heads.
void rotate(float* row, std::size_t count, std::size_t position);

// factor × first × transpose(second), over `width` columns of each.
Matrix products(Columns first, Columns second, std::size_t width, float factor);

// Multi-head attention of every query to every key.
Matrix attend(Columns queries, Columns keys, Columns values, std::size_t width);

}  // namespace logwright::model
