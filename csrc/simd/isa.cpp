#include "simd/isa.h"

#include <atomic>
#include <stdexcept>

namespace lexicon {
namespace {

struct Isa {
  std::string name;
  const Loops* loops;
};

std::vector<Isa> detect() {
  std::vector<Isa> found;
#ifdef LEXICON_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    found.push_back({"avx512", &avx512::kLoops});
  }
  if (__builtin_cpu_supports("avx2")) found.push_back({"avx2", &avx2::kLoops});
#endif
  found.push_back({"portable", &portable::kLoops});
  return found;
}

const std::vector<Isa> supported = detect();
std::atomic<const Isa*> current = &supported.front();

}  // namespace

std::vector<std::string> supported_isas() {
  std::vector<std::string> names;
  for (const Isa& isa : supported) names.push_back(isa.name);
  return names;
}

void use_isa(const std::string& name) {
  for (const Isa& isa : supported) {
    if (isa.name == name) return current.store(&isa);
  }
  throw std::invalid_argument("unsupported instruction set: " + name);
}

std::string current_isa() { return current.load()->name; }

const Loops& loops() { return *current.load()->loops; }

}  // namespace lexicon
