cmake_minimum_required(VERSION 3.18)
project(lexicon LANGUAGES CXX)

option(LEXICON_WERROR "Treat compiler warnings as errors" OFF)
option(LEXICON_SANITIZE "Build with ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(NOT CMAKE_CROSSCOMPILING)
  set(interpreter Interpreter)
endif()
find_package(Python REQUIRED COMPONENTS ${interpreter} Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "The kernels use Clang's vector types. In the Visual Studio Installer, add "
                      "\"C++ Clang tools for Windows\".")
endif()

# Without fused multiply-adds, every instruction set rounds alike and gives the same bytes.
set(exact -ffp-contract=off -fno-math-errno)
if(MSVC) # clang-cl, to which -Wall means every warning that there is.
  set(as_clang /clang:)
  add_compile_options(/W4 /EHsc)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra)
endif()
list(TRANSFORM exact PREPEND "${as_clang}")
add_compile_options(-Wshadow ${exact})
if(LEXICON_WERROR)
  add_compile_options(-Werror)
endif()
if(LEXICON_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
endif()
include_directories(csrc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/*.cpp)
list(FILTER sources EXCLUDE REGEX "csrc/simd/loops\\.cpp$")
pybind11_add_module(_native NO_EXTRAS ${sources})
target_link_libraries(_native PRIVATE Threads::Threads)

# One source of hot loops, compiled once for each instruction set.
function(add_loops name)
  add_library(loops_${name} OBJECT csrc/simd/loops.cpp)
  target_compile_definitions(loops_${name} PRIVATE LEXICON_ISA=${name})
  list(TRANSFORM ARGN PREPEND "${as_clang}" OUTPUT_VARIABLE flags)
  target_compile_options(loops_${name} PRIVATE ${flags})
  target_link_libraries(_native PRIVATE loops_${name})
endfunction()

add_loops(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_loops(avx2 -mavx2)
  add_loops(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  target_compile_definitions(_native PRIVATE LEXICON_X86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  add_loops(neon -DLEXICON_NEON)
  target_compile_definitions(_native PRIVATE LEXICON_ARM)
endif()

install(TARGETS _native DESTINATION lexicon)
