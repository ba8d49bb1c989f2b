paradice_module(dice PUBLIC paradice_base PRIVATE ZLIB::ZLIB OpenSSL::Crypto)

# Where a module prefix holds GNU libiconv, its header hides the C library's.
find_library(ICONV_LIBRARY iconv)
if(ICONV_LIBRARY)
  target_link_libraries(paradice_dice PRIVATE ${ICONV_LIBRARY})
endif()
