#include <system_error>

#include "bindings/bindings.h"
#include "simd/isa.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

// Each chunk needs the same few megabytes, which glibc would hand back and fault in again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);  // What a pool's threads have freed then serves the next stage.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  using namespace lexicon;
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::system_error& error) {
      errno = error.code().value();
      PyErr_SetFromErrno(PyExc_OSError);
    }
  });
  module.def("keep_freed_memory", &keep_freed_memory);
  module.def("supported_isas", &supported_isas);
  module.def("current_isa", &current_isa);
  module.def("use_isa", &use_isa, "name"_a);
  bind_text(module);
  bind_cam2(module);
  bind_languages(module);
  bind_subwords(module);
  bind_scoped(module);
  bind_k_max(module);
  bind_dcnn(module);
  bind_fingerprints(module);
  bind_lines(module);
  bind_delimited(module);
  bind_segmenting(module);
  bind_ragged(module);
  bind_rows(module);
  bind_sums(module);
  bind_directions(module);
  bind_glove(module);
  bind_matcher(module);
  bind_tagger(module);
  bind_tally(module);
}
