cmake_minimum_required(VERSION 3.18)
project(lexicon LANGUAGES CXX)

option(LEXICON_WERROR "Treat compiler warnings as errors" OFF)
option(LEXICON_SANITIZE "Build with ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Without fused multiply-adds, every instruction set rounds alike and gives the same bytes.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno)
if(LEXICON_WERROR)
  add_compile_options(-Werror)
endif()
if(LEXICON_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1")
endif()
include_directories(csrc ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(
  OUTPUT unicode_tables.inc
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/csrc/text/make_unicode_tables.py
          unicode_tables.inc
  DEPENDS csrc/text/make_unicode_tables.py)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/*.cpp)
list(FILTER sources EXCLUDE REGEX "csrc/simd/loops\\.cpp$")
pybind11_add_module(_native NO_EXTRAS ${sources} unicode_tables.inc)
target_link_libraries(_native PRIVATE Threads::Threads)

# One source of hot loops, compiled once for each instruction set.
function(add_loops name)
  add_library(loops_${name} OBJECT csrc/simd/loops.cpp)
  target_compile_definitions(loops_${name} PRIVATE LEXICON_ISA=${name})
  target_compile_options(loops_${name} PRIVATE ${ARGN})
  target_link_libraries(_native PRIVATE loops_${name})
endfunction()

add_loops(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_loops(avx2 -mavx2)
  add_loops(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  target_compile_definitions(_native PRIVATE LEXICON_X86)
endif()

install(TARGETS _native DESTINATION lexicon)
