# paradice_module(NAME [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the library paradice_NAME from the C files of the current folder.
function(paradice_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(paradice_${name} STATIC ${sources})
  target_include_directories(paradice_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(paradice_${name} ${ARGN})
endfunction()
