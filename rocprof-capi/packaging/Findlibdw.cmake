# Defines libdw::libdw, which tools link for AMD's code_printing.hpp. Ours needs no libdw, so the target may be empty.
find_library(libdw_LIBRARY dw)
if(NOT TARGET libdw::libdw)
  add_library(libdw::libdw INTERFACE IMPORTED)
  if(libdw_LIBRARY)
    target_link_libraries(libdw::libdw INTERFACE "${libdw_LIBRARY}")
  endif()
endif()
set(libdw_FOUND TRUE)
