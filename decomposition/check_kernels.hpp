#pragma once

// Kernels that treat a field as bits, whatever its precision.

#include "decomposition/copy_kernels.hpp"

namespace distbench {

/// A one-to-one scramble, with the constants of SplitMix64.
DISTBENCH_FUNCTION Bits64 scramble(Bits64 bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9UL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebUL;
  return bits ^ (bits >> 31U);
}

/// Numbers the values of one field across all ranks.
struct GlobalNumbering {
  Cell origin;
  Cell size;
  /// Tells one field from another.
  Bits64 salt;

  /// A halo cell has the code of the cell that it stands for.
  [[nodiscard]] DISTBENCH_FUNCTION Bits64 code(Index i, Index j, Index k) const {
    const Index index =
        wrapped(origin.x + i, size.x) +
        size.x * (wrapped(origin.y + j, size.y) + size.y * wrapped(origin.z + k, size.z));
    return scramble(static_cast<Bits64>(index) + salt);
  }

  static DISTBENCH_FUNCTION Index wrapped(Index index, Index count) {
    if (index < 0) return index + count;
    return index < count ? index : index - count;
  }
};

/// What each value of a field must hold after an exchange. It shares no code with the plan.
struct HaloCodes {
  GlobalNumbering numbering;
  bool folds;
  /// One along an axis where the values lie on faces.
  Cell on_faces;
  bool is_vector;

  [[nodiscard]] DISTBENCH_FUNCTION Index mirror_of(Index column) const {
    const Index columns = numbering.size.x;
    return GlobalNumbering::wrapped(columns - 1 + on_faces.x - column, columns);
  }

  [[nodiscard]] DISTBENCH_FUNCTION Index column_of(Index i) const {
    return GlobalNumbering::wrapped(numbering.origin.x + i, numbering.size.x);
  }

  /// Whether it lies beyond the fold, or on it and east of its mirror image.
  [[nodiscard]] DISTBENCH_FUNCTION bool is_mirrored(Index i, Index j) const {
    const Index beyond = numbering.origin.y + j - numbering.size.y;
    return folds &&
           (beyond >= 0 || (beyond + on_faces.y == 0 && mirror_of(column_of(i)) < column_of(i)));
  }

  template <class Bits>
  [[nodiscard]] DISTBENCH_FUNCTION Bits at(Index i, Index j, Index k) const {
    if (!is_mirrored(i, j)) return static_cast<Bits>(numbering.code(i, j, k));
    const Cell& origin = numbering.origin;
    const Index row = 2 * numbering.size.y - 1 - on_faces.y - (origin.y + j);
    const Bits64 code = numbering.code(mirror_of(column_of(i)) - origin.x, row - origin.y, k);
    return static_cast<Bits>(code) ^ sign_bit_if<Bits>(is_vector);
  }
};

/// With all ones, which is a NaN in either precision, or all zeros.
template <class Bits>
struct Fill {
  static constexpr const char* label = "fill";

  View<Bits> values;
  bool ones;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    values(i, j, k) = ones ? ~Bits() : Bits();
  }
};

/// Gives owned cells their codes, and halo cells anything but theirs.
template <class Bits>
struct WriteCodes {
  static constexpr const char* label = "write_codes";

  View<Bits> values;
  HaloCodes codes;
  Cell extent;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    const bool owned = i >= 0 && i < extent.x && j >= 0 && j < extent.y && k >= 0 && k < extent.z;
    const auto code = codes.template at<Bits>(i, j, k);
    values(i, j, k) = owned && !codes.is_mirrored(i, j) ? code : ~code;
  }
};

struct Counting {
  using Value = Bits64;
  static DISTBENCH_FUNCTION Value combine(Value left, Value right) { return left + right; }
};

/// Works out for itself which cells an exchange must fill, so that it checks the plan too.
template <class Bits>
struct CountWrongCodes : Counting {
  static constexpr const char* label = "count_wrong_codes";

  View<const Bits> values;
  HaloCodes codes;
  Cell extent;
  /// The most axes along which a cell may lie outside the rank, and still be filled.
  int reach;

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    const int outside =
        int(i < 0 || i >= extent.x) + int(j < 0 || j >= extent.y) + int(k < 0 || k >= extent.z);
    return Value(outside <= reach && values(i, j, k) != codes.template at<Bits>(i, j, k));
  }
};

template <class Bits>
struct SumHashes : Counting {
  static constexpr const char* label = "checksum";

  View<const Bits> values;
  GlobalNumbering numbering;

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    return scramble(numbering.code(i, j, k) ^ values(i, j, k));
  }
};

template <class Bits>
struct CountNotFinite : Counting {
  static constexpr const char* label = "count_not_finite";

  View<const Bits> values;

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    constexpr auto exponent = static_cast<Bits>(sizeof(Bits) == 8 ? 0x7ffUL << 52U : 0xffUL << 23U);
    return Value((values(i, j, k) & exponent) == exponent);
  }
};

}  // namespace distbench
