#include "bindings/bindings.h"
#include "simd/isa.h"

PYBIND11_MODULE(_native, module) {
  using namespace lexicon;
  module.def("supported_isas", &supported_isas);
  module.def("current_isa", &current_isa);
  module.def("use_isa", &use_isa, "name"_a);
  bind_text(module);
  bind_cam2(module);
  bind_k_max(module);
  bind_tally(module);
}
