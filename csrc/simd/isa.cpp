#include "simd/isa.h"

#include <atomic>
#include <stdexcept>

#ifdef LEXICON_X86
#include <cpuid.h>
#endif

namespace lexicon {
namespace {

struct Isa {
  std::string name;
  const Loops* loops;
};

#ifdef LEXICON_X86
// __builtin_cpu_supports needs a library that clang-cl does not link.
bool runs(unsigned features, unsigned registers, unsigned more_features = 0) {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return false;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  const bool are_saved = (a & registers) == registers;  // By the system, between threads.
  return are_saved && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & features) == features &&
         (c & more_features) == more_features;
}
#endif

std::vector<Isa> detect() {
  std::vector<Isa> found;
#ifdef LEXICON_X86
  constexpr unsigned kYmm = 0x06, kZmm = 0xE6;
  constexpr unsigned kAvx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
  if (runs(kAvx512, kZmm, bit_AVX512VNNI)) found.push_back({"vnni", &vnni::kLoops});
  if (runs(kAvx512, kZmm)) found.push_back({"avx512", &avx512::kLoops});
  if (runs(bit_AVX2, kYmm)) found.push_back({"avx2", &avx2::kLoops});
#elif defined(LEXICON_ARM)
  found.push_back({"neon", &neon::kLoops});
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
