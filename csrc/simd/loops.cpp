// Compiled once for each instruction set. Use no inline function of the standard library here:
// the linker could keep its AVX-512 copy for the whole program.
#include "simd/loops.h"

#include "simd/cam2_loops.h"
#include "simd/cosine_loop.h"
#include "simd/dcnn_loops.h"
#include "simd/dense_loops.h"
#include "simd/direction_loops.h"
#include "simd/hash_loop.h"
#include "simd/k_max_loop.h"
#include "simd/link_loop.h"
#include "simd/scoped_loop.h"
#include "simd/text_loops.h"
#include "simd/training_loops.h"

namespace lexicon::LEXICON_ISA {

const Loops kLoops = {project,
                      quantise,
                      convolve,
                      scope,
                      add_window_means,
                      sum,
                      to_fixed,
                      k_max,
                      add_rectified,
                      add_where,
                      convolve_groups,
                      tanh_with_slopes,
                      least_triple_hashes,
                      classify,
                      is_utf8,
                      apply_dense,
                      add_convolution,
                      add_states,
                      to_seven_bits,
                      add_products,
                      to_odds,
                      keep_greatest_products,
                      sum_rows,
                      add_centred,
                      write_direction};

}  // namespace lexicon::LEXICON_ISA
